/* A player and a match, as the lists of several screens show them. */
#pragma once

#include "client/tui/kit/canvas.h"

#include <jansson.h>

/* The name is cut if need be, so that its mark as a guest still shows. */
void row_draw_player(struct canvas *canvas, struct rect row, unsigned style, const json_t *player);

/* The note goes at the right, if there is room. */
void row_draw_match(struct canvas *canvas, struct rect row, const json_t *match, const char *note);

/* For the footer: the details that a match's row may have cut off. */
struct phrase row_describe_match(const json_t *match);
