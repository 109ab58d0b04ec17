#include "common/square.h"

#include "common/text.h"

const char *const direction_names[DIRECTIONS] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};

static const struct square steps[DIRECTIONS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

struct square_name square_name(struct square at)
{
    char column = (char)('A' + at.column);
    int number = at.row + 1;

    if (number < 10)
        return (struct square_name){{column, (char)('0' + number)}};
    return (struct square_name){{column, (char)('0' + number / 10), (char)('0' + number % 10)}};
}

bool square_parse(const char *text, int size, struct square *at, struct why *why)
{
    long number;

    if (!text)
        return refuse(why, "a square must be a string, such as \"C2\"");
    int letter = text[0] | 0x20;
    if (letter < 'a' || letter > 'z' || !text_to_long(text + 1 + (text[1] == '-'), 0, 999, &number))
        return refuse(why, "'%.20s' is not a square; write a letter and a number, as in C2", text);
    *at = (struct square){letter - 'a', (int)number - 1};
    if (!square_on_grid(*at, size))
        return refuse(why, "%c%ld is off the grid, which runs from A1 to %s", 'A' + at->column,
                      number, square_name((struct square){size - 1, size - 1}).text);
    return true;
}

bool square_on_grid(struct square at, int size)
{
    return at.column >= 0 && at.column < size && at.row >= 0 && at.row < size;
}

struct square square_step(struct square from, enum direction direction)
{
    return (struct square){from.column + steps[direction].column, from.row + steps[direction].row};
}

int square_direction(struct square from, struct square to)
{
    for (int i = 0; i < DIRECTIONS; i++)
        if (to.column - from.column == steps[i].column && to.row - from.row == steps[i].row)
            return i;
    return -1;
}
