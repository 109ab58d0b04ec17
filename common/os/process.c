#include "common/os/process.h"

#include "common/memory.h"
#include "common/os/command_line.h"
#include "common/os/descriptor.h"
#include "common/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <libgen.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

void process_begin(void)
{
    int spare;

    json_set_alloc_funcs(xmalloc, free);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    while ((spare = open("/dev/null", O_RDONLY)) >= 0 && spare <= STDERR_FILENO)
        continue;
    if (spare >= 0)
        close(spare);
}

int process_end(int status)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_SUCCESS)
        return command_failure(&(struct why){"cannot write the output"});
    return status;
}

bool process_ignores(int signal_number)
{
    struct sigaction now;

    return sigaction(signal_number, NULL, &now) == 0 && now.sa_handler == SIG_IGN;
}

char *process_sibling(const char *name)
{
    char *self = system_program_file();
    char *sibling = self ? xformat("%s/%s", dirname(self), name) : xstrdup(name);

    free(self);
    return sibling;
}

static void redirect(posix_spawn_file_actions_t *actions, int from, int to)
{
    if (from == CHILD_NULL)
        posix_spawn_file_actions_addopen(actions, to, "/dev/null", O_RDWR, 0);
    else if (from != CHILD_INHERIT)
        posix_spawn_file_actions_adddup2(actions, from, to);
}

pid_t process_start(const char *const argv[], struct child_streams streams, struct why *why)
{
    return process_start_in_group(0, argv, streams, why);
}

pid_t process_start_in_group(pid_t group, const char *const argv[], struct child_streams streams,
                             struct why *why)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    int ends[2] = {-1, -1};
    pid_t child;

    if (streams.pipe && !pipe_open(ends, why))
        return -1;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, streams.input, STDIN_FILENO);
    redirect(&actions, streams.output == CHILD_PIPE ? ends[1] : streams.output, STDOUT_FILENO);
    redirect(&actions, streams.errors == CHILD_PIPE ? ends[1] : streams.errors, STDERR_FILENO);
    sigfillset(&all);
    /* Under nohup, a hangup would otherwise kill a child that has yet to leave our group. */
    if (process_ignores(SIGHUP))
        sigdelset(&all, SIGHUP);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
    int error = posix_spawnp(&child, argv[0], &actions, &attributes, (char *const *)argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        why_set(why, "cannot start %s: %s", argv[0], strerror(error));
    if (streams.pipe)
        close(ends[1]);
    if (streams.pipe && error)
        close(ends[0]);
    else if (streams.pipe)
        *streams.pipe = ends[0];
    return error ? -1 : child;
}

int process_wait(pid_t child)
{
    int status = 0;

    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

int process_input(const void *bytes, size_t length, struct why *why)
{
    FILE *file = tmpfile();
    bool written = file && pwrite(fileno(file), bytes, length, 0) == (ssize_t)length;
    int input = written ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;

    if (input < 0)
        why_set(why, "cannot pass input to another program: %s", strerror(errno));
    if (file)
        fclose(file);
    return input;
}
