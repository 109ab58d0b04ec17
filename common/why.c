#include "common/why.h"

#include "common/text.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A cause comes after a long path, so it is the middle that goes. */
static void shorten(char *text, size_t size)
{
    static const char gap[] = "...";
    char *cut = text + size / 3;
    const char *tail = text + strlen(text) - (size - size / 3 - sizeof gap);

    while ((*cut & 0xc0) == 0x80 && cut > text)
        cut--;
    while ((*tail & 0xc0) == 0x80)
        tail++;
    memmove(stpcpy(cut, gap), tail, strlen(tail) + 1);
}

void why_set(struct why *why, const char *format, ...)
{
    char raw[PATH_MAX + 2 * sizeof why->text];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    if (strlen(raw) >= sizeof why->text)
        shorten(raw, sizeof why->text);
    text_clean(why->text, sizeof why->text, raw);
}
