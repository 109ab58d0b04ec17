#include "client/tui/kit/decode.h"

#include "common/memory.h"

#include <wchar.h>

enum { PARAMETERS = 3, PARAMETER_MAX = 100000, X10_OFFSET = 32, MOUSE_MODIFIERS = 4 | 8 | 16 };

static const struct decoded incomplete = {0};

static struct decoded decode_character(const char *bytes, size_t length)
{
    wchar_t point;
    size_t used = mbrtowc(&point, bytes, length, &(mbstate_t){0});

    if (used == (size_t)-2)
        return incomplete;
    if (used == 0 || used == (size_t)-1 || point >= K_BACKSPACE)
        return (struct decoded){1};
    return (struct decoded){used, point == 0x7f || point == '\b' ? K_BACKSPACE : (int)point};
}

/* The column and the row count from 1. Releases, drags and other buttons mean nothing. */
static struct decoded mouse_event(size_t length, int button, int column, int row)
{
    button &= ~MOUSE_MODIFIERS;
    int key = button == 0    ? K_CLICK
              : button == 64 ? K_WHEEL_UP
              : button == 65 ? K_WHEEL_DOWN
                             : K_NONE;
    return (struct decoded){length, key, column - 1, row - 1};
}

/* The key of a sequence that ends in this letter, or in '~' after this number. */
static int named_key(int final, int number)
{
    static const struct {
        int key, final, numbers[2];
    } keys[] = {
        {K_UP, 'A'},           {K_DOWN, 'B'},        {K_RIGHT, 'C'},        {K_LEFT, 'D'},
        {K_HOME, 'H', {1, 7}}, {K_END, 'F', {4, 8}}, {K_F1, 'P', {11}},     {K_BACKTAB, 'Z'},
        {K_DELETE, 0, {3}},    {K_PAGE_UP, 0, {5}},  {K_PAGE_DOWN, 0, {6}},
    };

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (final == '~' ? number && (number == keys[i].numbers[0] || number == keys[i].numbers[1])
                         : final == keys[i].final)
            return keys[i].key;
    return K_NONE;
}

/* Esc and '[' or 'O', then numbers and punctuation, then one final character. */
static struct decoded decode_sequence(const unsigned char *bytes, size_t length)
{
    int numbers[PARAMETERS] = {0}, count = 0;
    size_t end = 2;

    /* rxvt ends some sequences with '$'. */
    for (; end < length && bytes[end] >= ' ' && bytes[end] < '@' && bytes[end] != '$'; end++) {
        count += bytes[end] == ';';
        if (bytes[end] >= '0' && bytes[end] <= '9' && count < PARAMETERS &&
            numbers[count] < PARAMETER_MAX)
            numbers[count] = 10 * numbers[count] + bytes[end] - '0';
    }
    if (end == length)
        return incomplete;

    int final = bytes[end];
    if (final < ' ') /* it was cut short, and this is the next key */
        return (struct decoded){end};
    if (bytes[1] == 'O' && (final == 'M' || (final >= 'j' && final <= 'y')))
        return (struct decoded){end + 1,
                                final - '@'}; /* the number pad's Enter, signs and digits */
    if (bytes[2] == '<' && final == 'M')      /* xterm's SGR mouse report; 'm' is a release */
        return mouse_event(end + 1, numbers[0], numbers[1], numbers[2]);
    if (bytes[2] == 'M') /* the older report, with three raw bytes */
        return length < 6 ? incomplete
                          : mouse_event(6, bytes[3] - X10_OFFSET, bytes[4] - X10_OFFSET,
                                        bytes[5] - X10_OFFSET);
    if (bytes[2] == '[') /* F1 to F5 on Linux's console */
        return length < 4 ? incomplete : (struct decoded){4, bytes[3] == 'A' ? K_F1 : K_NONE};
    return (struct decoded){end + 1, named_key(final, numbers[0])};
}

struct decoded decode_input(const char *bytes, size_t length)
{
    if (length == 0 || (length == 1 && *bytes == K_ESCAPE))
        return incomplete;
    if (*bytes != K_ESCAPE)
        return decode_character(bytes, length);
    if (bytes[1] == '[' || bytes[1] == 'O')
        return decode_sequence((const unsigned char *)bytes, length);

    /* Alt with a character or Backspace arrives as Esc and that key, and is bound to nothing. */
    struct decoded next = decode_character(bytes + 1, length - 1);
    if (next.length == 0)
        return incomplete;
    return next.key < ' ' ? (struct decoded){1, K_ESCAPE} : (struct decoded){1 + next.length};
}
