/* highwave-bot with no command: a client on a link. */
#include "client/bot/bot_client.h"
#include "client/bot/commands.h"
#include "client/net/destination.h"
#include "client/net/link.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/command_line.h"
#include "common/os/descriptor.h"
#include "common/os/loop.h"
#include "common/os/secret.h"
#include "common/text.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { GIVE_UP_SECONDS = 30 * 60, JOIN_AGAIN_MS = 1000 };

struct arguments {
    const char *connect, *match, *game, *tournament, *name, *level, *seed, *password_file;
    const char *fingerprint, *entry_file;
    bool on_stdin;
};

struct player_loop {
    struct event_base *base;
    struct event *join_again, *send_move;
    json_t *move;      /* waiting for send_move */
    struct link *link; /* NULL once it is time to stop */
    struct bot_client *client;
    bool on_stdin, was_down;
    int status;
};

/* `why` is NULL for success. */
static void stop(struct player_loop *loop, const struct why *why)
{
    loop->status = why ? command_failure(why) : EXIT_SUCCESS;
    link_close(loop->link);
    loop->link = NULL;
    event_base_loopbreak(loop->base);
}

static void on_message(void *context, json_t *message)
{
    struct player_loop *loop = context;
    struct why why;

    if (message_is(message, "welcome") || message_is(message, "over")) {
        event_del(loop->join_again);
        event_del(loop->send_move);
    }
    if (message_is(message, "tournament_over"))
        puts("the tournament is over");
    enum bot_client_status status = bot_client_handle(loop->client, message, &why);
    if (status == BOT_BUSY)
        event_add_ms(loop->join_again, JOIN_AGAIN_MS);
    else if (status != BOT_GOING)
        stop(loop, status == BOT_FAILED ? &why : NULL);
}

static bool server_has_gone(void *context)
{
    return ((struct player_loop *)context)->on_stdin && socket_has_hung_up(STDIN_FILENO);
}

/* Hanging up is how a server stops its own bot, so that is no failure. */
static void on_status(void *context, enum link_status status, const struct why *why)
{
    struct player_loop *loop = context;

    if (status == LINK_FAILED)
        stop(loop, server_has_gone(loop) ? NULL : why);
    else if (status == LINK_DOWN)
        fprintf(stderr, "highwave-bot: %s; trying again\n", why->text);
    else if (loop->was_down)
        fputs("highwave-bot: connected again\n", stderr);
    loop->was_down = status == LINK_DOWN;
}

static void on_join_again(evutil_socket_t unused, short what, void *context)
{
    (void)unused, (void)what;
    bot_client_join(((struct player_loop *)context)->client);
}

static void on_send_move(evutil_socket_t unused, short what, void *context)
{
    struct player_loop *loop = context;

    (void)unused, (void)what;
    link_send(loop->link, loop->move);
    loop->move = NULL;
}

/* A move waits for one turn of the loop, so that a draw offered during the think is answered before
 * the move makes it lapse. */
static void send_request(void *context, json_t *request)
{
    struct player_loop *loop = context;

    if (message_is(request, "act")) {
        json_replace(&loop->move, request);
        evtimer_add(loop->send_move, &(struct timeval){0});
    } else {
        link_send(loop->link, request);
    }
}

static int run(const struct bot_client_options *options, const struct link_options *link)
{
    struct player_loop loop = {allocated(event_base_new()), .on_stdin = link->on_stdin};
    struct bot_client_hooks hooks = {send_request, server_has_gone, &loop};
    struct why why;

    loop.join_again = allocated(evtimer_new(loop.base, on_join_again, &loop));
    loop.send_move = allocated(evtimer_new(loop.base, on_send_move, &loop));
    loop.client = bot_client_new(options, hooks);
    loop.link =
        link_open(loop.base, link, (struct link_handlers){on_message, on_status, &loop}, &why);
    if (loop.link)
        event_base_dispatch(loop.base);
    else
        loop.status = command_failure(&why);
    link_close(loop.link);
    bot_client_free(loop.client);
    json_decref(loop.move);
    event_free(loop.send_move);
    event_free(loop.join_again);
    loop_free(loop.base);
    return loop.status;
}

/* A code does not tell the game, so then a level of any game passes for now. */
static bool read_level(const char *level, struct bot_client_options *options, struct why *why)
{
    if (options->game)
        return bot_options_set_level(&options->bot, options->game, level, why);
    for (const struct game *const *game = games + 1; *game; game++)
        if (bot_options_set_level(&options->bot, *game, level, why))
            return true;
    return bot_options_set_level(&options->bot, games[0], level, why);
}

static bool read_options(const struct arguments *given, char code[MATCH_CODE_SIZE],
                         struct bot_client_options *options, struct why *why)
{
    long seed = 0;

    /* A link to a match, given with --connect, stands for --match too. */
    const char *match = given->match;
    if (!match && !given->game && !given->tournament && given->connect &&
        destination_is_url(given->connect))
        match = given->connect;
    if (!!match + !!given->game + !!given->tournament != 1)
        return refuse(why, "give either --match CODE or --game GAME or --tournament CODE");
    if (given->entry_file && !given->tournament)
        return refuse(why, "--entry-file needs --tournament");
    if (!given->game && options->games > 1)
        return refuse(why, "--games needs --game, since a code stands for one match or tournament");
    if (!given->game && !destination_parse_code(match ? match : given->tournament, code, why))
        return false;
    if (given->game && !(options->game = game_find(given->game, why)))
        return false;
    if (given->seed && !text_to_typed_long(given->seed, LONG_MIN, LONG_MAX, &seed))
        return refuse(why, "--seed takes a whole number, not '%.40s'", given->seed);
    struct rng unpredictable = secret_rng();
    options->seed = given->seed ? (uint64_t)seed : rng_next(&unpredictable);
    options->prints_results = !given->on_stdin;
    options->match = match ? code : NULL;
    options->tournament = given->tournament ? code : NULL;
    return read_level(given->level, options, why);
}

static bool read_link(const struct arguments *given, struct link_options *link, struct why *why)
{
    *link = (struct link_options){.on_stdin = given->on_stdin,
                                  .name = given->name,
                                  .bot = true,
                                  .give_up_seconds = GIVE_UP_SECONDS};
    if (!name_check(given->name, why))
        return false;
    if (given->on_stdin)
        return !given->connect || refuse(why, "give --connect or --stdio, not both");
    const char *code = given->match ? given->match : given->tournament;
    if (!given->connect && !(code && destination_is_url(code)))
        return refuse(why, "give the server with --connect HOST[:PORT]");
    struct destination destination;
    bool ok = destination_parse(given->connect ? given->connect : code, &destination, why);
    link->address = destination.address;
    return ok && destination_expect(&link->address, given->fingerprint, why);
}

int play_command(int argc, char **argv)
{
    struct bot_client_options options = {.games = 1, .bot = BOT_OPTIONS_DEFAULT};
    struct arguments given = {.name = "admiral", .level = "best"};
    const struct flag flags[] = {
        {"connect", "HOST[:PORT]", "the server, or the host's link", .text = &given.connect},
        {"match", "CODE", "join this match", .text = &given.match},
        {"tournament", "CODE", "enter this tournament, and play until it is over",
         .text = &given.tournament},
        {"entry-file", "FILE", "keep a secret here, with which a later run is the same entrant",
         .text = &given.entry_file},
        {"game", "GAME", "join the oldest open match of this game, or open one",
         .text = &given.game},
        {"games", "N", "play this many matches, with --game (default 1)", .number = &options.games,
         .min = 1, .max = INT_MAX},
        {"name", "NAME", "what others see (default admiral)", .text = &given.name},
        {"level", "LEVEL", "random, easy, medium, hard or best (the default)",
         .text = &given.level},
        {"think-ms", "MS", "the most time to spend on a move", .number = &options.bot.think_ms,
         .min = 1, .max = BOT_THINK_MS_MAX},
        {"lookahead", "N", "Laserwars: 0 sees its own move, 1 the reply too, and so on",
         .number = &options.bot.lookahead, .max = BOT_LOOKAHEAD_MAX},
        {"skill", "N", "Laserwars: 0 is its best, and 10 makes the most mistakes",
         .number = &options.bot.skill, .max = BOT_SKILL_MAX},
        {"seed", "N", "make its random choices repeatable", .text = &given.seed},
        {"password-file", "FILE", "the server's password is this file's first line",
         .text = &given.password_file},
        FINGERPRINT_FLAG(given.fingerprint),
        {"stdio", NULL, "standard input is a socket to the server, as when a server starts it",
         .on = &given.on_stdin},
        {0},
    };
    const struct command_line command = {
        "highwave-bot",
        "--connect HOST[:PORT] (--match CODE | --game GAME | --tournament CODE) [OPTION]...",
        "The computer player. It joins a match like anyone else, plays it and exits. Each of its "
        "other commands has its own --help.",
        "highwave-bot --connect localhost --game laserwars --level medium",
        flags,
        .commands =
            (const struct command_entry[]){{"arena", "play bots against each other"},
                                           {"serve", "keep a bot on a server, to be challenged"},
                                           {"feed", "give a bot what a seat saw in a log"},
                                           {"review", "judge the moves in a log"},
                                           {"puzzles", "make puzzles"},
                                           {0}},
    };
    char code[MATCH_CODE_SIZE], *password = NULL, *entry_secret = NULL;
    struct link_options link;
    struct why why;
    int status = command_parse(&command, argc, argv, NULL);

    if (status != COMMAND_GO_ON)
        return status;
    if (!read_link(&given, &link, &why) || !read_options(&given, code, &options, &why))
        return command_misuse(&command, "%s", why.text);
    bool ok = (!given.entry_file || (entry_secret = secret_keep_file(given.entry_file, &why))) &&
              (!given.password_file || (password = secret_read_file(given.password_file, &why)));
    options.entry_secret = entry_secret;
    link.password = password;
    status = ok ? run(&options, &link) : command_failure(&why);
    free(entry_secret);
    free(password);
    return status;
}
