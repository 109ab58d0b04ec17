/* Starting highwave's other programs. Secrets go to a child on a pipe, never as arguments. */
#pragma once

#include "common/why.h"

#include <sys/types.h>

enum { CHILD_NULL = -1, CHILD_INHERIT = -2, CHILD_PIPE = -3 };

/* A server that runs with --child and cannot start exits with this plus the kind of its reason, so
 * that the parent need not read the text. */
enum { CHILD_EXIT_KINDS = 10 };

/* Each is a descriptor, which stays the caller's to close, or one of the three above. */
struct child_streams {
    int input, output, errors;
    int *pipe; /* for CHILD_PIPE: gets the end to read, unless the start fails */
};

/* Call first in main(). It ignores SIGPIPE and SIGXFSZ, so that such writes fail instead of killing
 * the program, and opens /dev/null on closed standard streams, so that no socket or file gets their
 * descriptors. And it has jansson end the program when memory runs out, instead of dropping a
 * field. */
void process_begin(void);

/* Call last in main(). Turns success into failure if standard output could not be written. */
int process_end(int status);

bool process_ignores(int signal_number);

/* The path of a program in the same folder as this one. The caller frees it. */
char *process_sibling(const char *name);

/* Runs argv[0] in a process group of its own, out of reach of the terminal's Ctrl+C, with signals
 * at their defaults, except a SIGHUP that we ignore. Gives -1 if it could not be started. The
 * caller waits for it. */
pid_t process_start(const char *const argv[], struct child_streams streams, struct why *why);

/* The same in the group of an earlier child. */
pid_t process_start_in_group(pid_t group, const char *const argv[], struct child_streams streams,
                             struct why *why);

/* Waits for a child to end, and gives its status as waitpid() does; 0 if `child` is not above 0. */
int process_wait(pid_t child);

/* A descriptor from which a child can read these bytes, so that writing them never waits for it.
 * The caller closes it. Gives -1 on failure. */
int process_input(const void *bytes, size_t length, struct why *why);
