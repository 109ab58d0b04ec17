/* A hostile server's bytes, through a real link into the bot. */
#include "tests/fuzz/fuzz.h"

#include "client/bot/session.h"
#include "client/net/link.h"

#include <unistd.h>

enum { INPUT_MAX = 65536 }; /* all of it fits in the socket at once */

struct bot {
    struct link *link;
    struct session *session;
};

static void hang_up(struct bot *bot)
{
    link_close(bot->link);
    bot->link = NULL;
}

static void on_message(void *context, json_t *message)
{
    struct bot *bot = context;
    struct why why;
    enum session_status status = session_handle(bot->session, message, &why);

    if (status == SESSION_FAILED)
        require_printable(why.text);
    if (status == SESSION_FAILED || status == SESSION_DONE)
        hang_up(bot);
}

static void on_status(void *bot, enum link_status status, const struct why *why)
{
    (void)why;
    if (status == LINK_FAILED)
        hang_up(bot);
}

static void send_request(void *context, json_t *request)
{
    link_send(((struct bot *)context)->link, request);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct session_options options = {
        .match = "ABCDEF", .games = 1, .bot = BOT_OPTIONS_DEFAULT, .effort = 100};
    struct bot bot;
    struct why why;
    int ends[2];

    require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    require(write(ends[1], data, size < INPUT_MAX ? size : INPUT_MAX) >= 0);
    shutdown(ends[1], SHUT_WR);
    if (ends[0] != STDIN_FILENO) {
        dup2(ends[0], STDIN_FILENO);
        close(ends[0]);
    }
    struct event_base *base = event_base_new();
    bot.session = session_new(&options, (struct session_hooks){send_request, .context = &bot});
    bot.link = link_open(base, &(struct link_options){.on_stdin = true, .name = "bot"},
                         (struct link_handlers){on_message, on_status, &bot}, &why);
    event_base_dispatch(base);
    require(!bot.link);
    session_free(bot.session);
    event_base_free(base);
    close(ends[1]);
    return 0;
}
