#include "client/tui/adviser.h"

#include "common/memory.h"
#include "common/os/process.h"
#include "common/text.h"
#include "proto/log_file.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

struct adviser {
    pid_t child;
    struct bufferevent *output; /* its standard error too */
    struct adviser_handlers handlers;
    struct phrase error; /* the first line of output that was not JSON */
};

static void on_output(struct bufferevent *output, void *context)
{
    struct adviser *adviser = context;
    size_t length;

    for (char *text;
         (text = evbuffer_readln(bufferevent_get_input(output), &length, EVBUFFER_EOL_LF));
         free(text)) {
        json_auto_t *line = json_read_object(text, length, NULL);
        if (line)
            adviser->handlers.line(adviser->handlers.context, line);
        else if (!*adviser->error.text)
            adviser->error = text_format("%s", text);
    }
}

static void on_end(struct bufferevent *output, short what, void *context)
{
    struct adviser *adviser = context;
    const struct phrase error = adviser->error; /* the handler frees the adviser */

    (void)output, (void)what;
    adviser->handlers.ended(adviser->handlers.context, error.text);
}

static pid_t start_child(enum advice advice, const struct transcript *stream, int *output,
                         struct why *why)
{
    size_t length;
    char *text = log_text(stream, &length), *program = process_sibling("highwave-bot");
    const char *argv[] = {program, "review", "-", advice == ADVICE_HINT ? "--hint" : "--json",
                          NULL};
    int input = process_input(text, length, why);
    pid_t child = -1;

    if (input >= 0) {
        child =
            process_start(argv, (struct child_streams){input, CHILD_PIPE, CHILD_PIPE, output}, why);
        close(input);
    }
    free(program);
    free(text);
    return child;
}

struct adviser *adviser_start(struct event_base *base, enum advice advice,
                              const struct transcript *stream, struct adviser_handlers handlers,
                              struct why *why)
{
    int output;
    pid_t child = start_child(advice, stream, &output, why);

    if (child < 0)
        return NULL;

    struct adviser *adviser = xmalloc(sizeof *adviser);
    evutil_make_socket_nonblocking(output);
    *adviser = (struct adviser){
        child, allocated(bufferevent_socket_new(base, output, BEV_OPT_CLOSE_ON_FREE)), handlers};
    bufferevent_setcb(adviser->output, on_output, NULL, on_end, adviser);
    bufferevent_enable(adviser->output, EV_READ);
    return adviser;
}

void adviser_stop(struct adviser **adviser)
{
    if (!*adviser)
        return;
    kill((*adviser)->child, SIGKILL);
    process_wait((*adviser)->child);
    bufferevent_free((*adviser)->output);
    free(*adviser);
    *adviser = NULL;
}
