#include "client/bot/entrant/run.h"

#include "common/bot_options.h"
#include "common/memory.h"
#include "common/os/descriptor.h"
#include "common/os/process.h"

#include <errno.h>
#include <event2/buffer.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 16 << 10, READS_AT_ONCE = 8, LAST_WORDS_MAX = 160 };

/* The guard leads the program's process group, and kills that once its pipe from us closes. It is
 * also told the program's id, since a program such as `timeout` makes a group of its own. */
static const char GUARD[] = "trap '' HUP INT QUIT TERM; read -r id; read -r end; "
                            "[ -z \"$id\" ] || kill -s KILL -- \"-$id\" \"$id\"; kill -s KILL 0";

struct run {
    struct run_options options;
    pid_t guard, process; /* not reaped until the end, so that their numbers stay ours to kill */
    int lifeline, errors_pipe;
    struct event *child_changed, *errors_ready;
    struct evbuffer *errors;
    size_t errors_total;
    bool has_ended;
};

static void keep_errors(struct run *run, const char *bytes, size_t length)
{
    if (run->options.output == RUN_COPIES_ERRORS && run->errors_total < RUN_ERRORS_KEPT) {
        fwrite(bytes, 1, length, stderr);
        if (run->errors_total + length >= RUN_ERRORS_KEPT)
            fputs("\n[the rest is left out]\n", stderr);
    }
    run->errors_total += length;
    evbuffer_add(run->errors, bytes, length);
    if (evbuffer_get_length(run->errors) > RUN_ERRORS_KEPT)
        evbuffer_drain(run->errors, evbuffer_get_length(run->errors) - RUN_ERRORS_KEPT);
}

static void read_errors(evutil_socket_t pipe, short what, void *context)
{
    struct run *run = context;
    char bytes[READ_SIZE];
    ssize_t got = 1;

    (void)what;
    for (int i = 0; i < READS_AT_ONCE && (got = read(pipe, bytes, sizeof bytes)) > 0; i++)
        keep_errors(run, bytes, (size_t)got);
    if (got == 0)
        event_del(run->errors_ready);
}

static void on_child_changed(evutil_socket_t unused, short what, void *context)
{
    struct run *run = context;
    siginfo_t end = {0};

    (void)unused, (void)what;
    if (run->has_ended || waitid(P_PID, run->process, &end, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        !end.si_pid)
        return;
    run->has_ended = true;
    run->options.ended(run->options.context,
                       end.si_code == CLD_EXITED
                           ? text_format("exited with status %d", end.si_status).text
                           : text_format("crashed (%s)", strsignal(end.si_status)).text);
}

/* A script that passes its arguments on. A command read from a file may end in white space. */
static char *script_of(const char *command)
{
    int length = (int)strlen(command);

    while (length > 0 && strchr(" \t\r\n", command[length - 1]))
        length--;
    return xformat("%.*s \"$@\"", length, command);
}

static bool start_guard(struct run *run, struct why *why)
{
    int ends[2];

    if (!pipe_open(ends, why))
        return false;
    run->lifeline = ends[1];
    run->guard = process_start((const char *[]){"/bin/sh", "-c", GUARD, NULL},
                               (struct child_streams){ends[0], CHILD_NULL, CHILD_NULL}, why);
    close(ends[0]);
    return run->guard > 0;
}

static bool start_program(struct run *run, struct why *why)
{
    const struct entrant *entrant = run->options.entrant;
    char *program =
        entrant->command ? script_of(entrant->command) : process_sibling("highwave-bot");
    const struct phrase server = address_text(&run->options.server);
    const struct phrase think_ms = text_format("--think-ms=%d", entrant->think_ms);
    const struct phrase seed = text_format("--seed=%d", entrant->seed);
    const char *argv[16] = {"/bin/sh",   "-c",      program,           "sh",     "--connect",
                            server.text, "--match", run->options.code, "--name", entrant->name};
    const char **first = argv, **end = argv + 10;
    struct child_streams streams = {CHILD_NULL, CHILD_NULL, CHILD_PIPE, &run->errors_pipe};

    if (entrant->level) {
        *(first += 3) = program; /* in place of the shell */
        *end++ = "--level";
        *end++ = entrant->level;
        if (entrant->think_ms != BOT_UNSET)
            *end++ = think_ms.text;
        if (entrant->seed != BOT_UNSET)
            *end = seed.text;
    }
    if (run->options.output == RUN_SHOWS_ALL)
        streams = (struct child_streams){CHILD_NULL, STDERR_FILENO, CHILD_INHERIT};
    run->process = process_start_in_group(run->guard, first, streams, why);
    free(program);
    return run->process > 0;
}

struct run *run_start(struct event_base *base, const struct run_options *options, struct why *why)
{
    struct run *run = xmalloc(sizeof *run);

    *run =
        (struct run){*options, .lifeline = -1, .errors_pipe = -1,
                     .child_changed = allocated(evsignal_new(base, SIGCHLD, on_child_changed, run)),
                     .errors = allocated(evbuffer_new())};
    evsignal_add(run->child_changed, NULL);
    if (!start_guard(run, why) || !start_program(run, why)) {
        run_free(run);
        return NULL;
    }
    dprintf(run->lifeline, "%ld\n", (long)run->process);
    if (run->errors_pipe >= 0) {
        evutil_make_socket_nonblocking(run->errors_pipe);
        run->errors_ready =
            allocated(event_new(base, run->errors_pipe, EV_READ | EV_PERSIST, read_errors, run));
        event_add(run->errors_ready, NULL);
    }
    return run;
}

bool run_has_ended(const struct run *run)
{
    return run->has_ended;
}

void run_kill(struct run *run)
{
    if (run->process > 0) {
        kill(-run->process, SIGKILL);
        kill(run->process, SIGKILL);
    }
    if (run->guard > 0)
        kill(-run->guard, SIGKILL);
}

struct run_errors run_errors(struct run *run)
{
    if (run->errors_ready)
        read_errors(run->errors_pipe, EV_READ, run);

    size_t length = evbuffer_get_length(run->errors);
    return (struct run_errors){length ? (const char *)evbuffer_pullup(run->errors, -1) : "", length,
                               run->errors_total > length};
}

struct phrase run_last_words(struct run *run)
{
    const struct run_errors errors = run_errors(run);
    size_t end = errors.length, start;

    while (end > 0 && strchr(" \t\r\n", errors.bytes[end - 1]))
        end--;
    for (start = end; start > 0 && errors.bytes[start - 1] != '\n';)
        start--;
    return text_format("%.*s", end - start < LAST_WORDS_MAX ? (int)(end - start) : LAST_WORDS_MAX,
                       errors.bytes + start);
}

static void reap(pid_t process)
{
    while (process > 0 && waitpid(process, NULL, 0) < 0 && errno == EINTR)
        continue;
}

void run_free(struct run *run)
{
    if (!run)
        return;
    run_kill(run);
    reap(run->process);
    reap(run->guard);
    if (run->errors_ready) {
        read_errors(run->errors_pipe, EV_READ, run);
        event_free(run->errors_ready);
        close(run->errors_pipe);
    }
    if (run->lifeline >= 0)
        close(run->lifeline);
    event_free(run->child_changed);
    evbuffer_free(run->errors);
    free(run);
}
