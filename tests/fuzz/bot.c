/* A hostile server's bytes, through a real link into the bot, or after a first line "resident" or
 * "sitting" into that. After "entrant", the rest is what an entrant says to the stand-in for its
 * server. The entrant's program and its channel are make-believe. */
#include "tests/fuzz/fuzz.h"

#include "client/bot/bot_client.h"
#include "client/bot/entrant/channel.h"
#include "client/bot/entrant/program.h"
#include "client/bot/entrant/stand_in.h"
#include "client/bot/resident/resident.h"
#include "client/net/link.h"
#include "tests/fuzz/home.h"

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

/* Standard input becomes a socket that holds the bytes. Returns its other end. */
static int say_on_stdin(const uint8_t *data, size_t size)
{
    int ends[2];

    require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    require(write(ends[1], data, size < INPUT_MAX ? size : INPUT_MAX) >= 0);
    shutdown(ends[1], SHUT_WR);
    if (ends[0] != STDIN_FILENO) {
        dup2(ends[0], STDIN_FILENO);
        close(ends[0]);
    }
    return ends[1];
}

static void hear_server(const uint8_t *data, size_t size)
{
    const struct bot_client_options options = {
        .match = "ABCDEF", .games = 1, .bot = BOT_OPTIONS_DEFAULT, .effort = 100};
    const int server = say_on_stdin(data, size);
    struct event_base *base = event_base_new();
    struct bot bot;
    struct why why;

    bot.client = bot_client_new(&options, (struct bot_client_hooks){send_request, .context = &bot});
    bot.link = link_open(base, &(struct link_options){.on_stdin = true, .name = "bot"},
                         (struct link_handlers){on_message, on_status, &bot}, &why);
    event_base_dispatch(base);
    require(!bot.link);
    bot_client_free(bot.client);
    event_base_free(base);
    close(server);
}

/* A resident declines every challenge, since its sittings would share its one socket. */
static void hear_as_resident(const uint8_t *data, size_t size, bool sits)
{
    const struct resident_options options = {{.on_stdin = true, .name = "bot"},
                                             game_find("blindsearch", NULL),
                                             {"entrant", .command = "true"},
                                             .move_ms = 1000};
    const int server = say_on_stdin(data, size);
    struct event_base *base = event_base_new();
    char *home = home_make();
    struct why why;

    if (!(sits ? resident_visit(base, &options, "ABCDEF", &why)
               : resident_run(base, &options, 0, &why)))
        require_printable(why.text);
    home_remove(home);
    event_base_free(base);
    close(server);
}

static struct program {
    char unused;
} only_program;

struct program *program_start(struct event_base *base, const struct program_options *options,
                              struct why *why)
{
    (void)base, (void)options, (void)why;
    return &only_program;
}

struct phrase program_last_words(struct program *program)
{
    (void)program;
    return (struct phrase){""};
}

void program_free(struct program *program)
{
    (void)program;
}

static struct channel {
    struct channel_handlers handlers;
} only_channel;

struct channel *channel_listen(struct event_base *base, struct channel_handlers handlers,
                               struct why *why)
{
    (void)base, (void)why;
    only_channel.handlers = handlers;
    return &only_channel;
}

struct address channel_address(const struct channel *channel)
{
    (void)channel;
    return (struct address){"127.0.0.1", 0};
}

bool channel_send(struct channel *channel, struct line line)
{
    json_auto_t *message = json_loadb(line.bytes, line.length, 0, NULL);

    (void)channel;
    require(*json_text(message, "type"));
    return true;
}

void channel_free(struct channel *channel)
{
    (void)channel;
}

static void start_stream(struct transcript *stream, const struct game *game)
{
    struct rng rng = rng_seeded(1);
    json_auto_t *settings = settings_complete(game, NULL, NULL);
    json_auto_t *setup = game->roll_setup(settings, &rng, NULL);
    struct referee *referee = referee_new(game, settings, true, setup, NULL);
    json_auto_t *start = message_start("ABCDEF", game, "", settings, json_pack("[{} {}]"));
    json_auto_t *state = message_state(referee, &(struct ply){0}, VIEW_SEAT_0);

    json_object_set_new(state, "legal", message_legal(referee));
    require(transcript_add(stream, start, NULL) && transcript_add(stream, state, NULL));
    free(referee);
}

static void refuse_move(void *stand_in, const char *action)
{
    json_auto_t *error = message_error(ERROR_ILLEGAL_ACTION, action);

    stand_in_refuse_move(*(struct stand_in **)stand_in, error);
}

static void drop_request(void *context, json_t *request)
{
    (void)context, (void)request;
}

static void hear_entrant(const uint8_t *data, size_t size)
{
    struct event_base *base = event_base_new();
    struct transcript stream = {0};
    struct stand_in *stand_in;
    const struct entrant entrant = {"entrant", .command = "true"};
    const struct stand_in_options options = {&entrant,
                                             &stream,
                                             .move_ms = 1000,
                                             .move = refuse_move,
                                             .request = drop_request,
                                             .context = &stand_in};
    struct framer input = {CLIENT_LINE_MAX};

    start_stream(&stream, game_find(size % 2 ? "laserwars" : "blindsearch", NULL));
    require((stand_in = stand_in_start(base, &options, NULL)));
    framer_feed(&input, data, size);
    for (struct line line; framer_peek(&input, &line) == FRAME_LINE; framer_skip(&input))
        only_channel.handlers.line(only_channel.handlers.context, line);
    framer_clear(&input);
    stand_in_free(stand_in);
    transcript_clear(&stream);
    event_base_free(base);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (take_mark(&data, &size, "entrant\n"))
        hear_entrant(data, size);
    else if (take_mark(&data, &size, "resident\n"))
        hear_as_resident(data, size, false);
    else if (take_mark(&data, &size, "sitting\n"))
        hear_as_resident(data, size, true);
    else
        hear_server(data, size);
    return 0;
}
