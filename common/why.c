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

static void write_between(struct why *why, const char *before, const char *format,
                          va_list arguments, const char *after)
{
    char middle[PATH_MAX + sizeof why->text], whole[sizeof middle + sizeof why->text];

    vsnprintf(middle, sizeof middle, format, arguments);
    if (snprintf(whole, sizeof whole, "%s%s%s", before, middle, after) >= (int)sizeof why->text)
        shorten(whole, sizeof why->text);
    text_clean(why->text, sizeof why->text, whole);
}

#define WRITE_BETWEEN(before, after)                      \
    va_list arguments;                                    \
    if (!why)                                             \
        return;                                           \
    va_start(arguments, format);                          \
    write_between(why, before, format, arguments, after); \
    va_end(arguments)

void why_set(struct why *why, const char *format, ...)
{
    WRITE_BETWEEN("", "");
    why->kind = WHY_OTHER;
    memset(why->keys, 0, sizeof why->keys);
}

void why_prefix(struct why *why, const char *format, ...)
{
    WRITE_BETWEEN("", why->text);
}

void why_append(struct why *why, const char *format, ...)
{
    WRITE_BETWEEN(why->text, "");
}

void why_append_list(struct why *why, const char *const *words)
{
    for (const char *const *word = words; *word; word++)
        why_append(why, "%s %s", word == words ? "" : ",", *word);
}

void why_set_kind(struct why *why, enum why_kind kind)
{
    if (why)
        why->kind = kind;
}

void why_add_key(struct why *why, const char *outer_key)
{
    if (!why)
        return;
    memmove(why->keys[1], why->keys[0], sizeof why->keys - sizeof *why->keys);
    text_clean(why->keys[0], sizeof *why->keys, outer_key);
}

void why_in_entry(struct why *why, const char *list, size_t index)
{
    why_prefix(why, "%s, entry %zu: ", list, index + 1);
    if (why)
        memset(why->keys, 0, sizeof why->keys);
}
