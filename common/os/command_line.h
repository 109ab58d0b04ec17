/* One table for each command gives its parsing, its --help and, through that, its man page. */
#pragma once

#include "common/why.h"

#include <stdio.h>

enum { EXIT_USAGE = 2, ARGUMENTS_MAX = 256, COMMAND_GO_ON = -1 };

struct word_list {
    int count;
    const char *words[ARGUMENTS_MAX];
};

/* Exactly one target is set. Texts are lent by argv. A table ends with a NULL name. */
struct flag {
    const char *name;  /* without the dashes */
    const char *value; /* its name in the help; NULL for a switch */
    const char *help;
    bool *on;
    const char **text;
    struct word_list *list; /* may be given many times */
    int *number, min, max;
};

/* A line of the help's list of subcommands. A table ends with a NULL name. */
struct command_entry {
    const char *name, *help;
};

struct command_line {
    const char *name;  /* as typed: "highwave join" */
    const char *usage; /* what follows the name */
    const char *summary;
    const char *example;
    const struct flag *flags;
    int min_operands, max_operands;
    const struct command_entry *commands; /* may be NULL */
};

/* Reads the arguments after argv[0], flags and operands in any order. Gives COMMAND_GO_ON, or the
 * exit status once it has printed the help, the version or a complaint. `operands` may be NULL if
 * none are allowed. */
int command_parse(const struct command_line *command, int argc, char **argv,
                  struct word_list *operands);

/* Wraps text for a terminal, continuing a line that has reached `indent`. */
void command_print_wrapped(FILE *out, const char *text, int indent);

/* These print to standard error, and give EXIT_USAGE and EXIT_FAILURE. */
__attribute__((format(printf, 2, 3))) int command_misuse(const struct command_line *command,
                                                         const char *format, ...);
int command_failure(const struct why *why);
