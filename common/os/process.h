/* Starting highwave's other programs. Secrets go to a child on a pipe, never as arguments. */
#pragma once

#include "common/why.h"

#include <sys/types.h>

enum { CHILD_NULL = -1, CHILD_INHERIT = -2 };

/* A server that runs with --child and cannot start exits with this plus the kind of its reason, so
 * that the parent need not read the text. */
enum { CHILD_EXIT_KINDS = 10 };

/* Each is a descriptor, which stays the caller's to close, or one of the two above. */
struct child_streams {
    int input, output, errors;
};

/* First of all in main(): a closed pipe or a file's size limit becomes a failed write, and a closed
 * standard stream keeps its number from a socket or a file. */
void process_begin(void);

/* Last of all in main(): success becomes a failure if the output was not written. */
int process_end(int status);

bool process_ignores(int signal_number);

/* The path of a program in the same folder as this one. The caller frees it. */
char *process_sibling(const char *name);

/* Runs argv[0] in a process group of its own, out of reach of the terminal's Ctrl+C, with signals
 * at their defaults. Gives -1 if it could not be started. The caller waits for it. */
pid_t process_start(const char *const argv[], struct child_streams streams, struct why *why);

/* A descriptor from which a child can read these bytes, so that writing them never waits for it.
 * The caller closes it. Gives -1 on failure. */
int process_input(const void *bytes, size_t length, struct why *why);

/* How to call a sibling from the user's shell: its name if PATH finds that very file, else a path,
 * quoted if need be. For commands that we print. The caller frees it. */
char *process_command(const char *name);

/* A word as a shell needs it. The caller frees it. */
char *shell_quote(const char *word);
