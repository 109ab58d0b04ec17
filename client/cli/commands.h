/* The subcommands. Each gets the arguments from its own name on, and gives the exit status. */
#pragma once

#include "client/app/app.h"

int play_command(struct app *app, int argc, char **argv);
int learn_command(struct app *app, int argc, char **argv);
int puzzles_command(struct app *app, int argc, char **argv);
int host_command(struct app *app, int argc, char **argv);
int admin_command(struct app *app, int argc, char **argv);
int join_command(struct app *app, int argc, char **argv);
int watch_command(struct app *app, int argc, char **argv);
int continue_command(struct app *app, int argc, char **argv);
int replay_command(struct app *app, int argc, char **argv);
int edit_command(struct app *app, int argc, char **argv);
int tournament_command(struct app *app, int argc, char **argv);
int players_command(struct app *app, int argc, char **argv);
int pins_command(struct app *app, int argc, char **argv);
