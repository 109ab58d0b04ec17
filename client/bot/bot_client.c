#include "client/bot/bot_client.h"

#include "client/net/match_state.h"
#include "common/memory.h"
#include "common/os/secret.h"
#include "common/text.h"
#include "proto/request_tournament.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    QUIET_MOVES_FOR_A_DRAW = 30,
    DRAW_THINK_MS = 100,
    CLOCK_MARGIN_MS = 100,
    CLOCK_RESERVE_MS = 2000,
    MOVES_TO_COME = 30,
    REFUSALS_MAX = 3,
    NOW = 1, /* a message is acted on as it comes, so the model needs no running clock */
};

static const double AHEAD_ABOVE = 0.55;

/* Requests made in a match carry one of these, so that a late error is not taken for a refused
 * join. A move has its own, because the link sends it again until that id is answered. */
static const char MOVE_ID[] = "play", OTHER_ID[] = "other";

struct bot_client {
    struct bot_client_options options;
    struct bot_client_hooks hooks;
    struct rng rng;
    int matches_played;

    struct secret once; /* for the next join, and the same if that is sent again */
    char entry_token[KEY_LENGTH_MAX + 1]; /* in its tournament; empty at first */
    bool was_welcomed;
    bool has_returned; /* on a new connection, until the `pong` that ends its catch-up */
    struct match_state match;
    const struct strategy *strategy;
    void *mind;
    int last_damage_ply, refusals;
};

struct bot_client *bot_client_new(const struct bot_client_options *options,
                                  struct bot_client_hooks hooks)
{
    struct bot_client *client = xmalloc(sizeof *client);

    *client = (struct bot_client){*options, hooks, rng_seeded(options->seed), .once = secret_new(),
                                  .match = MATCH_STATE_NONE};
    return client;
}

static void forget_mind(struct bot_client *client)
{
    if (client->mind)
        client->strategy->mind_free(client->mind);
    client->mind = NULL;
}

void bot_client_free(struct bot_client *client)
{
    forget_mind(client);
    match_state_clear(&client->match);
    free(client);
}

static void send_in_match(struct bot_client *client, json_t *request)
{
    json_object_set_new(request, "id",
                        json_string(message_is(request, "act") ? MOVE_ID : OTHER_ID));
    client->hooks.send(client->hooks.context, request);
}

static json_t *entry_request(const struct bot_client *client)
{
    const struct tournament_request enter = {client->options.tournament,
                                             *client->entry_token ? client->entry_token : NULL,
                                             .once = client->once.text};

    return tournament_request_write(REQUEST_ENTER_TOURNAMENT, enter);
}

void bot_client_join(struct bot_client *client)
{
    const struct enter_request join = {client->options.match, .game = client->options.game,
                                       .once = client->once.text};

    if (client->match.phase == PHASE_NONE)
        client->hooks.send(client->hooks.context, client->options.tournament
                                                      ? entry_request(client)
                                                      : enter_request_write(REQUEST_JOIN, join));
}

/* A quarter of the move clock, and a little more, is left for a slow network or a busy machine. The
 * match clock is shared out among the moves to come. */
static int time_for_move(const struct bot_client *client)
{
    const struct match_state *match = &client->match;
    int ms = strategy_think_ms(client->strategy, &client->options.bot);
    int ms_left = time_until(match->move_ends, NOW), clock = time_until(match->clock_ends, NOW);

    if (ms_left != NO_LIMIT)
        ms = MIN(ms, (ms_left - CLOCK_MARGIN_MS) / 4 * 3);
    if (clock != NO_LIMIT)
        ms = MIN(ms, (clock - CLOCK_RESERVE_MS) / MOVES_TO_COME +
                         750 * json_int(match->stream.settings, "increment_seconds", 0));
    return MAX(ms, 1);
}

static bool think(struct bot_client *client, int ms, struct decision *decision)
{
    int64_t effort = client->options.effort;
    struct budget budget = effort > 0 ? budget_of_effort(effort) : budget_of_time(ms);

    budget.interrupted = client->hooks.interrupted;
    budget.context = client->hooks.context;
    return client->match.turn != NO_SEAT &&
           client->strategy->decide(client->mind, &client->match.stream, &budget, decision, NULL);
}

static bool is_legal(const struct bot_client *client, const char *action)
{
    for (size_t i = 0; i < json_array_size(client->match.legal); i++)
        if (text_equal(json_string_value(json_array_get(client->match.legal, i)), action))
            return true;
    return false;
}

static void act(struct bot_client *client, const char *action)
{
    if (action)
        send_in_match(client, act_request_write(action, client->match.ply));
}

/* If our rules disagree with the server's, any move from its list is better than none. */
static void act_at_random(struct bot_client *client)
{
    const json_t *legal = client->match.legal;
    int count = (int)json_array_size(legal);

    if (count > 0)
        act(client, json_string_value(json_array_get(legal, rng_below(&client->rng, count))));
}

static void move(struct bot_client *client)
{
    struct decision decision;

    client->refusals = 0;
    if (think(client, time_for_move(client), &decision) && is_legal(client, decision.action.text))
        act(client, decision.action.text);
    else
        act_at_random(client);
}

static void answer_draw(struct bot_client *client)
{
    int quiet_moves = client->match.ply - client->last_damage_ply;
    struct decision decision;
    bool accept = quiet_moves >= QUIET_MOVES_FOR_A_DRAW &&
                  think(client, MIN(time_for_move(client), DRAW_THINK_MS), &decision) &&
                  decision.chance <= AHEAD_ABOVE;

    send_in_match(client, answer_draw_request_write(accept));
}

static bool make_mind(struct bot_client *client, struct why *why)
{
    struct bot_options bot = client->options.bot;

    if (!bot_options_set_level(&bot, client->match.game, client->options.bot.level, why)) {
        send_in_match(client, request_new(REQUEST_RESIGN));
        return false;
    }
    client->strategy = strategy_of(client->match.game);
    client->mind = client->strategy->mind_new(&bot, client->match.seat, rng_next(&client->rng));
    client->last_damage_ply = 0;
    return true;
}

static void note_damage(struct bot_client *client)
{
    const json_t *event;
    size_t i;

    json_array_foreach (json_object_get(client->match.stream.newest, "events"), i, event)
        if (client->strategy->is_damage(event))
            client->last_damage_ply = client->match.ply;
}

void bot_print_result(const struct transcript *stream, int seat)
{
    int winner = json_int(stream->over, "winner", NO_SEAT);
    const char *outcome = winner == NO_SEAT ? "drew with" : winner == seat ? "beat" : "lost to";

    puts(text_format("%.16s: %s %.128s after %s (%.32s)", json_text(stream->start, "match"),
                     outcome, json_text(transcript_player(stream, 1 - seat), "name"),
                     text_count(stream->state_count - 1, "move").text,
                     json_text(stream->over, "reason"))
             .text);
    fflush(stdout);
}

static enum bot_client_status on_over(struct bot_client *client)
{
    if (client->options.prints_results)
        bot_print_result(&client->match.stream, client->match.seat);
    match_state_clear(&client->match);
    if (!client->options.tournament && ++client->matches_played >= client->options.games)
        return BOT_DONE;
    bot_client_join(client);
    return BOT_GOING;
}

/* Errors that are not handled here mean that a move arrived too late, and are harmless. */
static enum bot_client_status on_error(struct bot_client *client, const json_t *error,
                                       struct why *why)
{
    bool of_play = json_is(error, "id", MOVE_ID) || json_is(error, "id", OTHER_ID);

    why_set(why, "%s", message_cause(error));
    if (message_is_error(error, ERROR_SERVER_FULL))
        return BOT_GOING; /* the link tries again */
    if (json_flag(error, "match_gone"))
        return BOT_FAILED;
    if (message_says_retry(error))
        return client->match.seat == NO_SEAT && !of_play ? BOT_BUSY : BOT_GOING;
    if (message_is_error(error, ERROR_ILLEGAL_ACTION)) {
        if (++client->refusals == REFUSALS_MAX)
            return BOT_FAILED;
        act_at_random(client);
        return BOT_GOING;
    }
    bool seatless = client->match.seat == NO_SEAT || message_is_error(error, ERROR_NOT_FOUND) ||
                    message_is_error(error, ERROR_UNAUTHORIZED);
    return seatless && !of_play ? BOT_FAILED : BOT_GOING;
}

/* Gives true if the message was about finding a match, and has been dealt with. */
static bool follow_seating(struct bot_client *client, const json_t *message, unsigned changes)
{
    bool any_match_will_do = !client->options.match;
    bool waits = client->match.phase == PHASE_WAITING;
    bool is_gone = (changes & CHANGE_GONE && !message_is_error(message, ERROR_DAMAGED)) ||
                   (waits && message_is_error(message, ERROR_NOT_FOUND));

    if (changes & CHANGE_ENTERED)
        client->once = secret_new();
    /* A join that was sent again may bring back an open match. The link pings only for a resume. */
    if (changes & CHANGE_ENTERED && client->has_returned && waits &&
        !json_object_get(message, "id"))
        client->hooks.send(client->hooks.context, request_new(REQUEST_PING));
    /* While it was away, another bot may have opened a match too, and both would wait for ever. */
    if (message_is(message, "pong") && client->has_returned && waits && any_match_will_do)
        send_in_match(client, request_new(REQUEST_LEAVE));
    if (message_is(message, "pong") || message_is(message, "welcome"))
        client->has_returned = client->was_welcomed && message_is(message, "welcome");
    client->was_welcomed |= message_is(message, "welcome");
    if (is_gone && any_match_will_do)
        match_state_clear(&client->match);
    else if (!message_is(message, "welcome"))
        return false;
    bot_client_join(client);
    return true;
}

static struct secret hash_of_lines(const char *first, const char *second)
{
    char *both = xformat("%s\n%s", first, second);
    const struct secret hash = secret_hash(both);

    free(both);
    return hash;
}

/* One for each tournament and server. A tournament's code is public, so only the server's id keeps
 * another server from learning it. */
static struct secret entry_once(const struct bot_client_options *options, const json_t *welcome)
{
    const struct secret of_tournament =
        hash_of_lines(text_trimmed(options->entry_secret).text, options->tournament);

    return hash_of_lines(of_tournament.text, json_text(welcome, "server_id"));
}

/* As follow_seating(), in a tournament. That goes on even if the server has lost a match. */
static bool follow_entry(struct bot_client *client, const json_t *message)
{
    if (message_is(message, "welcome") && client->options.entry_secret)
        client->once = entry_once(&client->options, message);
    if (message_is(message, "entered"))
        text_clean(client->entry_token, sizeof client->entry_token, json_text(message, "token"));
    if (client->match.phase != PHASE_NONE &&
        (message_is_error(message, ERROR_DAMAGED) || message_is_error(message, ERROR_NOT_FOUND)))
        match_state_clear(&client->match);
    else if (!message_is(message, "welcome"))
        return false;
    bot_client_join(client);
    return true;
}

static enum bot_client_status on_play(struct bot_client *client, const json_t *message,
                                      unsigned changes, struct why *why)
{
    const struct match_state *match = &client->match;

    if (!client->mind && !make_mind(client, why))
        return BOT_FAILED;
    if (changes & CHANGE_MOVED)
        note_damage(client);
    if (match->legal && message_is(message, "state"))
        move(client);
    if (changes & CHANGE_DRAW_OFFERED && match->draw_offer != match->seat)
        answer_draw(client);
    return BOT_GOING;
}

enum bot_client_status bot_client_handle(struct bot_client *client, json_t *message,
                                         struct why *why)
{
    unsigned changes = match_state_apply(&client->match, message, NOW, why);

    /* A mind can only follow a stream that grows. */
    if (changes & CHANGE_REWOUND || client->match.phase != PHASE_PLAYING)
        forget_mind(client);
    if (changes & CHANGE_BROKEN) {
        why_prefix(why, "the server's stream makes no sense: ");
        return BOT_FAILED;
    }
    if (client->options.tournament && message_is(message, "tournament_over"))
        return BOT_DONE;
    if (client->options.tournament ? follow_entry(client, message)
                                   : follow_seating(client, message, changes))
        return BOT_GOING;
    if (message_is(message, "error"))
        return on_error(client, message, why);
    if (client->match.seat == NO_SEAT || client->match.phase == PHASE_WAITING)
        return BOT_GOING;
    return changes & CHANGE_ENDED ? on_over(client) : on_play(client, message, changes, why);
}
