#include "common/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static int continuation_count(unsigned char lead)
{
    if (lead >= 0xf8 || lead < 0xc0)
        return 0;
    return lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
}

int32_t text_next(const char **text)
{
    static const int32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*text;

    *text += bytes[0] != 0;
    if (bytes[0] < 0x80)
        return bytes[0];

    int more = continuation_count(bytes[0]);
    int32_t point = bytes[0] & (0x3f >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return TEXT_INVALID;
        point = point << 6 | (bytes[i] & 0x3f);
    }
    if (!more || point < smallest[more] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000))
        return TEXT_INVALID;
    *text += more;
    return point;
}

bool text_is_control(int32_t point)
{
    return (point >= 0 && point < 0x20) || (point >= 0x7f && point <= 0x9f);
}

bool text_is_line(const char *text, size_t max_points)
{
    size_t points = 0;

    while (*text) {
        int32_t point = text_next(&text);
        if (point == TEXT_INVALID || text_is_control(point) || ++points > max_points)
            return false;
    }
    return points > 0;
}

char *text_clean(char *out, size_t size, const char *text)
{
    size_t used = 0;

    while (*text) {
        const char *start = text;
        int32_t point = text_next(&text);
        bool safe = point != TEXT_INVALID && !text_is_control(point);
        size_t length = safe ? (size_t)(text - start) : 1;
        if (used + length >= size)
            break;
        memmove(out + used, safe ? start : "?", length);
        used += length;
    }
    out[used] = '\0';
    return out;
}

bool text_changes_layout(int32_t point)
{
    return point == 0x61c || point == 0x200e || point == 0x200f ||
           (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

void text_write(const char *text, FILE *out)
{
    const char *start = text;

    for (int32_t point; (point = text_next(&text)); start = text) {
        if (point == TEXT_INVALID)
            fputc('?', out);
        else if (text_changes_layout(point) || (text_is_control(point) && (point != '\n' || *text)))
            fprintf(out, "\\u%04x", (unsigned)point);
        else
            fwrite(start, 1, (size_t)(text - start), out);
    }
}

struct phrase text_format(const char *format, ...)
{
    struct phrase phrase;
    char raw[2 * sizeof phrase.text];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    for (const char *rest = raw, *start = raw; *rest; start = rest)
        if (text_changes_layout(text_next(&rest))) {
            raw[start - raw] = '?';
            rest = memmove(raw + (start - raw) + 1, rest, strlen(rest) + 1);
        }
    text_clean(phrase.text, sizeof phrase.text, raw);
    return phrase;
}

bool text_equal(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

int text_index(const char *word, const char *const *list, size_t count)
{
    for (size_t i = 0; word && i < count; i++)
        if (strcasecmp(word, list[i]) == 0)
            return (int)i;
    return -1;
}

bool text_listed(const char *word, const char *const *list)
{
    for (; list && *list; list++)
        if (text_equal(word, *list))
            return true;
    return false;
}

bool text_to_long(const char *text, long min, long max, long *value)
{
    const char *digits = text + (*text == '-');
    char *end;

    if (*digits < '0' || *digits > '9')
        return false;
    errno = 0;
    long number = strtol(text, &end, 10);
    if (errno || *end || number < min || number > max)
        return false;
    *value = number;
    return true;
}

bool text_to_typed_long(const char *text, long min, long max, long *value)
{
    struct phrase number = text_trimmed(text);
    char *point = strchr(number.text, '.');

    if (point && point[1] && !point[1 + strspn(point + 1, "0")])
        *point = '\0';
    return text_to_long(number.text, min, max, value);
}

size_t text_trim(const char **text)
{
    const char *end = NULL;

    for (const char *rest = *text; *rest;) {
        int32_t point = text_next(&rest);
        if (point != ' ' && point != 0xa0 && (point < '\t' || point > '\r'))
            end = rest;
        else if (!end)
            *text = rest;
    }
    return end ? (size_t)(end - *text) : 0;
}

struct phrase text_trimmed(const char *text)
{
    int length = (int)text_trim(&text);

    return text_format("%.*s", length, text);
}

struct phrase text_lower_case(const char *text)
{
    struct phrase lower = text_format("%s", text);

    for (char *letter = lower.text; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
    return lower;
}

struct phrase text_count(int count, const char *noun)
{
    return text_format("%d %s%s", count, noun, count == 1 ? "" : "s");
}

struct phrase text_duration(int64_t seconds)
{
    int minutes = (int)((seconds + 59) / 60), hours = (minutes + 59) / 60;

    if (minutes < 120)
        return text_count(minutes, "minute");
    return hours < 48 ? text_count(hours, "hour") : text_count((hours + 23) / 24, "day");
}

size_t text_bom_length(const char *bytes, size_t length)
{
    return length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

const char *text_find_last(const char *text, char byte, size_t length)
{
    while (length > 0)
        if (text[--length] == byte)
            return text + length;
    return NULL;
}
