/* Names of squares and compass directions, as both games write them. */
#pragma once

#include "common/why.h"

enum { GRID_SIZE_MAX = 26 };

/* From 0, with A1 at the top left. */
struct square {
    int column, row;
};

/* Returned by value, so that square_name(at).text can be an argument. */
struct square_name {
    char text[4];
};

enum direction { DIR_N, DIR_NE, DIR_E, DIR_SE, DIR_S, DIR_SW, DIR_W, DIR_NW, DIRECTIONS };

extern const char *const direction_names[DIRECTIONS];

struct square_name square_name(struct square at);

/* Takes "F7", "f7" and "F-7". A NULL text is refused like any other that is not a square. */
bool square_parse(const char *text, int size, struct square *at, struct why *why);

bool square_on_grid(struct square at, int size);

/* The result may be off the grid. */
struct square square_step(struct square from, enum direction direction);

/* The direction of a neighbouring square, or -1 for any other. */
int square_direction(struct square from, struct square to);
