/* A hostile server's bytes, through a real link into the bot. */
#include "tests/fuzz/fuzz.h"

#include "client/bot/bot_client.h"
#include "client/net/link.h"

#include <unistd.h>

enum { INPUT_MAX = 65536 }; /* all of it fits in the socket at once */

struct bot {
    struct link *link;
    struct bot_client *client;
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
    enum bot_client_status status = bot_client_handle(bot->client, message, &why);

    if (status == BOT_FAILED)
        require_printable(why.text);
    if (status == BOT_FAILED || status == BOT_DONE)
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
    const struct bot_client_options options = {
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
    bot.client = bot_client_new(&options, (struct bot_client_hooks){send_request, .context = &bot});
    bot.link = link_open(base, &(struct link_options){.on_stdin = true, .name = "bot"},
                         (struct link_handlers){on_message, on_status, &bot}, &why);
    event_base_dispatch(base);
    require(!bot.link);
    bot_client_free(bot.client);
    event_base_free(base);
    close(ends[1]);
    return 0;
}
