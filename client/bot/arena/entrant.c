#include "client/bot/arena/entrant.h"

#include "common/bot_options.h"
#include "common/memory.h"
#include "common/os/process.h"
#include "common/text.h"

#include <errno.h>
#include <event2/buffer.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ERRORS_KEPT = 64 << 10, READS_AT_ONCE = 32 };

struct run {
    pid_t process; /* not reaped until the end, so that its group's number stays ours to kill */
    int errors_pipe;
    struct event *errors_ready;
    struct evbuffer *errors;
};

bool entrant_parse(struct entrant *entrant, const char *text, const struct game *game,
                   struct why *why)
{
    const char *equals = strchr(text, '=');
    struct bot_options options;

    *entrant = (struct entrant){.think_ms = BOT_UNSET};
    if (!equals) {
        if (!bot_options_set_level(&options, game, text, why)) {
            why_append(why, ". Enter a program as NAME=COMMAND");
            return false;
        }
        text_clean(entrant->name, sizeof entrant->name, options.level);
        return true;
    }
    if (equals - text < NAME_SIZE)
        memcpy(entrant->name, text, equals - text);
    if (!text_is_line(entrant->name, NAME_POINTS_MAX))
        return refuse(why, "in '%.40s', the name must have 1 to %d characters, and no controls",
                      text, NAME_POINTS_MAX);
    entrant->command = equals + 1;
    return entrant->command[strspn(entrant->command, " \t\r\n")] ||
           refuse(why, "%s has no command after the =", entrant->name);
}

static void read_errors(evutil_socket_t pipe, short what, void *context)
{
    struct run *run = context;
    int got = 1;

    (void)what;
    for (int i = 0; i < READS_AT_ONCE && got > 0; i++)
        got = evbuffer_read(run->errors, pipe, -1);
    if (got == 0)
        event_del(run->errors_ready);
    if (evbuffer_get_length(run->errors) > ERRORS_KEPT)
        evbuffer_drain(run->errors, evbuffer_get_length(run->errors) - ERRORS_KEPT);
}

/* A script that passes its arguments on. A command read from a file may end in white space. */
static char *script_of(const char *command)
{
    int length = (int)strlen(command);

    while (length > 0 && strchr(" \t\r\n", command[length - 1]))
        length--;
    return xformat("%.*s \"$@\"", length, command);
}

static pid_t spawn(const struct entrant *entrant, const char *server, const char *code, int *errors,
                   struct why *why)
{
    char *program =
        entrant->command ? script_of(entrant->command) : process_sibling("highwave-bot");
    const struct phrase think_ms = text_format("--think-ms=%d", entrant->think_ms);
    const char *const of_command[] = {"/bin/sh", "-c", program,  "sh",          "--connect", server,
                                      "--match", code, "--name", entrant->name, NULL};
    const char *const of_level[] = {
        program,       "--connect",
        server,        "--match",
        code,          "--name",
        entrant->name, "--level",
        entrant->name, entrant->think_ms == BOT_UNSET ? NULL : think_ms.text,
        NULL};
    pid_t process =
        process_start(entrant->command ? of_command : of_level,
                      (struct child_streams){CHILD_NULL, CHILD_NULL, CHILD_PIPE, errors}, why);

    free(program);
    return process;
}

struct run *run_start(struct event_base *base, const struct entrant *entrant,
                      const struct address *server, const char *code, struct why *why)
{
    int errors;
    pid_t process = spawn(entrant, address_text(server).text, code, &errors, why);

    if (process < 0)
        return NULL;

    struct run *run = xmalloc(sizeof *run);
    evutil_make_socket_nonblocking(errors);
    *run = (struct run){process, errors,
                        allocated(event_new(base, errors, EV_READ | EV_PERSIST, read_errors, run)),
                        allocated(evbuffer_new())};
    event_add(run->errors_ready, NULL);
    return run;
}

bool run_has_ended(const struct run *run, struct why *how)
{
    siginfo_t end = {0};

    if (waitid(P_PID, run->process, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || !end.si_pid)
        return false;
    if (end.si_code == CLD_EXITED)
        why_set(how, "exited with status %d", end.si_status);
    else
        why_set(how, "crashed (%s)", strsignal(end.si_status));
    return true;
}

void run_kill(struct run *run)
{
    kill(-run->process, SIGKILL);
    kill(run->process, SIGKILL); /* in case it has left its group */
}

const char *run_errors(struct run *run, size_t *length)
{
    read_errors(run->errors_pipe, EV_READ, run);
    *length = evbuffer_get_length(run->errors);
    return *length ? (const char *)evbuffer_pullup(run->errors, -1) : "";
}

void run_free(struct run *run)
{
    if (!run)
        return;
    run_kill(run);
    while (waitpid(run->process, NULL, 0) < 0 && errno == EINTR)
        continue;
    event_free(run->errors_ready);
    evbuffer_free(run->errors);
    close(run->errors_pipe);
    free(run);
}
