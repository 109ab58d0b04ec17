/* The commands of highwave-bot. Each takes the arguments from its own name on, and gives the exit
 * status. */
#pragma once

int play_command(int argc, char **argv);
int arena_command(int argc, char **argv);
int serve_command(int argc, char **argv);
int feed_command(int argc, char **argv);
int review_command(int argc, char **argv);
int puzzles_command(int argc, char **argv);
