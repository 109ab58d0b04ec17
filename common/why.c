#include "common/why.h"

#include "common/text.h"

#include <stdarg.h>
#include <stdio.h>

void why_set(struct why *why, const char *format, ...)
{
    char raw[2 * sizeof why->text];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_clean(why->text, sizeof why->text, raw);
}
