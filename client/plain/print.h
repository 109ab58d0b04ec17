/* Printing that needs no console: lines, boards and moves. */
#pragma once

#include "client/app/app.h"
#include "proto/transcript.h"

/* Prints one line, with control characters replaced. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

void say_link_status(bool is_down);
void print_warning(const struct app *app); /* if it has one, to standard error */

/* The seat `you` is spoken to, and may be NO_SEAT. */
void say_players(const struct transcript *stream);
void say_ply(const struct transcript *stream, int ply, int you);
void say_result(const struct transcript *stream, int you);
void say_actions(const json_t *legal);
void print_board(const struct transcript *stream, int ply, int you);
void print_rules(const struct game *game);
