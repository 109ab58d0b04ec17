#include "client/bot/entrant/program.h"

#include "common/bot_options.h"
#include "common/memory.h"
#include "common/os/descriptor.h"
#include "common/os/process.h"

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

struct program {
    struct program_options options;
    pid_t guard, process; /* not reaped until the end, so that their numbers stay ours to kill */
    int lifeline, errors_pipe;
    struct event *child_changed, *errors_ready;
    struct evbuffer *errors;
    size_t errors_total;
    bool has_ended;
};

static void keep_errors(struct program *program, const char *bytes, size_t length)
{
    if (program->options.output == PROGRAM_COPIES_ERRORS &&
        program->errors_total < PROGRAM_ERRORS_KEPT) {
        fwrite(bytes, 1, length, stderr);
        if (program->errors_total + length >= PROGRAM_ERRORS_KEPT)
            fputs("\n[the rest is left out]\n", stderr);
    }
    program->errors_total += length;
    evbuffer_add(program->errors, bytes, length);
    if (evbuffer_get_length(program->errors) > PROGRAM_ERRORS_KEPT)
        evbuffer_drain(program->errors, evbuffer_get_length(program->errors) - PROGRAM_ERRORS_KEPT);
}

static void read_errors(evutil_socket_t errors_pipe, short what, void *context)
{
    struct program *program = context;
    char bytes[READ_SIZE];
    ssize_t got = 1;

    (void)what;
    for (int i = 0; i < READS_AT_ONCE && (got = read(errors_pipe, bytes, sizeof bytes)) > 0; i++)
        keep_errors(program, bytes, (size_t)got);
    if (got == 0)
        event_del(program->errors_ready);
}

static void on_child_changed(evutil_socket_t unused, short what, void *context)
{
    struct program *program = context;
    siginfo_t end = {0};

    (void)unused, (void)what;
    if (program->has_ended ||
        waitid(P_PID, program->process, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || !end.si_pid)
        return;
    program->has_ended = true;
    program->options.ended(program->options.context,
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

static bool start_guard(struct program *program, struct why *why)
{
    int ends[2];

    if (!pipe_open(ends, why))
        return false;
    program->lifeline = ends[1];
    program->guard = process_start((const char *[]){"/bin/sh", "-c", GUARD, NULL},
                                   (struct child_streams){ends[0], CHILD_NULL, CHILD_NULL}, why);
    close(ends[0]);
    return program->guard > 0;
}

static bool start_process(struct program *program, struct why *why)
{
    const struct entrant *entrant = program->options.entrant;
    char *what = entrant->command ? script_of(entrant->command) : process_sibling("highwave-bot");
    const struct phrase server = address_text(&program->options.server);
    const struct phrase think_ms = text_format("--think-ms=%d", entrant->think_ms);
    const struct phrase seed = text_format("--seed=%d", entrant->seed);
    const char *argv[16] = {"/bin/sh",   "-c",         what,      "sh",
                            "--connect", server.text,  "--match", program->options.code,
                            "--name",    entrant->name};
    const char **first = argv, **end = argv + 10;
    struct child_streams streams = {CHILD_NULL, CHILD_NULL, CHILD_PIPE, &program->errors_pipe};

    if (entrant->level) {
        first += 3; /* no shell, so the program's path takes the place of $0 */
        *first = what;
        *end++ = "--level";
        *end++ = entrant->level;
        if (entrant->think_ms != BOT_UNSET)
            *end++ = think_ms.text;
        if (entrant->seed != BOT_UNSET)
            *end = seed.text;
    }
    if (program->options.output == PROGRAM_SHOWS_ALL)
        streams = (struct child_streams){CHILD_NULL, STDERR_FILENO, CHILD_INHERIT};
    program->process = process_start_in_group(program->guard, first, streams, why);
    free(what);
    return program->process > 0;
}

struct program *program_start(struct event_base *base, const struct program_options *options,
                              struct why *why)
{
    struct program *program = xmalloc(sizeof *program);

    *program = (struct program){
        *options, .lifeline = -1, .errors_pipe = -1,
        .child_changed = allocated(evsignal_new(base, SIGCHLD, on_child_changed, program)),
        .errors = allocated(evbuffer_new())};
    evsignal_add(program->child_changed, NULL);
    if (!start_guard(program, why) || !start_process(program, why)) {
        program_free(program);
        return NULL;
    }
    dprintf(program->lifeline, "%ld\n", (long)program->process);
    if (program->errors_pipe >= 0) {
        evutil_make_socket_nonblocking(program->errors_pipe);
        program->errors_ready = allocated(
            event_new(base, program->errors_pipe, EV_READ | EV_PERSIST, read_errors, program));
        event_add(program->errors_ready, NULL);
    }
    return program;
}

bool program_has_ended(const struct program *program)
{
    return program->has_ended;
}

void program_kill(struct program *program)
{
    if (program->process > 0) {
        kill(-program->process, SIGKILL);
        kill(program->process, SIGKILL);
    }
    if (program->guard > 0)
        kill(-program->guard, SIGKILL);
}

struct program_errors program_errors(struct program *program)
{
    if (program->errors_ready)
        read_errors(program->errors_pipe, EV_READ, program);

    size_t length = evbuffer_get_length(program->errors);
    return (struct program_errors){length ? (const char *)evbuffer_pullup(program->errors, -1) : "",
                                   length, program->errors_total > length};
}

struct phrase program_last_words(struct program *program)
{
    const struct program_errors errors = program_errors(program);
    size_t end = errors.length, start;

    while (end > 0 && strchr(" \t\r\n", errors.bytes[end - 1]))
        end--;
    for (start = end; start > 0 && errors.bytes[start - 1] != '\n';)
        start--;
    return text_format("%.*s", end - start < LAST_WORDS_MAX ? (int)(end - start) : LAST_WORDS_MAX,
                       errors.bytes + start);
}

void program_free(struct program *program)
{
    if (!program)
        return;
    program_kill(program);
    process_wait(program->process);
    process_wait(program->guard);
    if (program->errors_ready) {
        read_errors(program->errors_pipe, EV_READ, program);
        event_free(program->errors_ready);
        close(program->errors_pipe);
    }
    if (program->lifeline >= 0)
        close(program->lifeline);
    event_free(program->child_changed);
    evbuffer_free(program->errors);
    free(program);
}
