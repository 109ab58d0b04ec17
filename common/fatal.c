#include "common/fatal.h"

#include "common/os/system.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* A program that handles crashes has something to undo first, such as a full screen. */
void fatal(const char *cause)
{
    struct sigaction on_abort;

    fprintf(stderr, "%s: %s\n", system_program_name(), cause);
    if (sigaction(SIGABRT, NULL, &on_abort) == 0 && on_abort.sa_handler != SIG_DFL)
        abort();
    exit(EXIT_FAILURE);
}
