/* Commands that are printed for the user to run. The caller frees each text. */
#pragma once

/* What starts one of our programs from the user's shell: its name if PATH finds that same file,
 * else its quoted path. */
char *shell_command(const char *name);

/* A word as a shell needs it. */
char *shell_quote(const char *word);
