#include "client/bot/bot_client.h"

#include "common/memory.h"
#include "common/text.h"
#include "proto/message.h"

#include <stdlib.h>

enum {
    QUIET_MOVES_FOR_A_DRAW = 30,
    DRAW_THINK_MS = 100,
    CLOCK_MARGIN_MS = 100,
    REFUSALS_MAX = 3,
};

static const double AHEAD_ABOVE = 0.55;

/* Requests made in a match carry this, so that a late error is not taken for a refused join. */
static const char PLAY_ID[] = "play";

struct bot_client {
    struct bot_client_options options;
    struct bot_client_hooks hooks;
    struct rng rng;
    int matches_played;

    int seat; /* NO_SEAT between matches */
    struct transcript stream;
    const struct strategy *strategy;
    void *mind;
    int last_damage_ply, refusals;
};

struct bot_client *bot_client_new(const struct bot_client_options *options,
                                  struct bot_client_hooks hooks)
{
    struct bot_client *client = xmalloc(sizeof *client);

    *client = (struct bot_client){*options, hooks, rng_seeded(options->seed), .seat = NO_SEAT};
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
    transcript_clear(&client->stream);
    free(client);
}

static void send_request(struct bot_client *client, json_t *request)
{
    client->hooks.send(client->hooks.context, request);
}

void bot_client_join(struct bot_client *client)
{
    const char *match = client->options.match;

    if (client->seat == NO_SEAT)
        send_request(client, json_pack("{ss ss}", "type", "join", match ? "match" : "game",
                                       match ? match : client->options.game->name));
}

/* A quarter of the clock, and a little more, is left for a slow network or a busy machine. */
static int time_for_move(const struct bot_client *client)
{
    int ms = strategy_think_ms(client->strategy, &client->options.bot);
    int ms_left = json_int(client->stream.newest, "ms_left", -1);
    int affordable = (ms_left - CLOCK_MARGIN_MS) / 4 * 3;

    if (ms_left < 0 || affordable >= ms)
        return ms;
    return affordable > 1 ? affordable : 1;
}

static bool think(struct bot_client *client, int ms, struct decision *decision)
{
    int64_t effort = client->options.effort;
    struct budget budget = effort > 0 ? budget_of_effort(effort) : budget_of_time(ms);
    struct why why;

    budget.interrupted = client->hooks.interrupted;
    budget.context = client->hooks.context;
    return json_int(client->stream.newest, "turn", NO_SEAT) != NO_SEAT &&
           client->strategy->decide(client->mind, &client->stream, &budget, decision, &why);
}

static const json_t *legal_actions(const struct bot_client *client)
{
    return json_object_get(client->stream.newest, "legal");
}

static bool is_legal(const struct bot_client *client, const char *action)
{
    const json_t *legal;
    size_t i;

    json_array_foreach (legal_actions(client), i, legal)
        if (text_equal(json_string_value(legal), action))
            return true;
    return false;
}

static void act(struct bot_client *client, const char *action)
{
    if (action)
        send_request(client, json_pack("{ss ss ss si}", "type", "act", "id", PLAY_ID, "action",
                                       action, "ply", client->stream.state_count - 1));
}

/* The server has the last word on the rules, so where we disagree with it, its list is followed. */
static void act_at_random(struct bot_client *client)
{
    const json_t *legal = legal_actions(client);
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
    int quiet_moves = client->stream.state_count - 1 - client->last_damage_ply;
    int ms = time_for_move(client);
    struct decision decision;
    bool accept = quiet_moves >= QUIET_MOVES_FOR_A_DRAW &&
                  think(client, ms < DRAW_THINK_MS ? ms : DRAW_THINK_MS, &decision) &&
                  decision.chance <= AHEAD_ABOVE;

    send_request(client,
                 json_pack("{ss ss sb}", "type", "answer_draw", "id", PLAY_ID, "accept", accept));
}

static enum bot_client_status on_start(struct bot_client *client, struct why *why)
{
    struct bot_options bot = client->options.bot;

    forget_mind(client);
    if (!bot_options_set_level(&bot, client->stream.game, client->options.bot.level, why)) {
        send_request(client, message_new("resign"));
        return BOT_FAILED;
    }
    client->strategy = strategy_of(client->stream.game);
    client->mind = client->strategy->mind_new(&bot, client->seat, rng_next(&client->rng));
    client->last_damage_ply = 0;
    return BOT_GOING;
}

static void on_state(struct bot_client *client, const json_t *state)
{
    const json_t *event;
    size_t i;

    json_array_foreach (json_object_get(state, "events"), i, event)
        if (client->strategy->is_damage(event))
            client->last_damage_ply = client->stream.state_count - 1;
    if (json_array_size(legal_actions(client)) > 0)
        move(client);
}

static enum bot_client_status on_over(struct bot_client *client)
{
    if (client->hooks.finished)
        client->hooks.finished(client->hooks.context, &client->stream, client->seat);
    forget_mind(client);
    transcript_clear(&client->stream);
    client->seat = NO_SEAT;
    if (++client->matches_played >= client->options.games)
        return BOT_DONE;
    bot_client_join(client);
    return BOT_GOING;
}

static enum bot_client_status on_stream(struct bot_client *client, json_t *message, struct why *why)
{
    if (!transcript_add(&client->stream, message, why)) {
        why_prefix(why, "the server's stream makes no sense: ");
        return BOT_FAILED;
    }
    if (message_is(message, "start"))
        return on_start(client, why);
    if (message_is(message, "over"))
        return on_over(client);
    on_state(client, message);
    return BOT_GOING;
}

static enum bot_client_status on_seated(struct bot_client *client, const json_t *seated,
                                        struct why *why)
{
    forget_mind(client);
    transcript_clear(&client->stream);
    if (field_int(seated, "seat", FIELD_REQUIRED, 0, SEATS - 1, &client->seat, why))
        return BOT_GOING;
    why_prefix(why, "the server's \"seated\" makes no sense: ");
    return BOT_FAILED;
}

/* Other errors come of a move that crossed the clock or the end of the match, and do no harm. */
static enum bot_client_status on_error(struct bot_client *client, const json_t *error,
                                       struct why *why)
{
    bool of_play = json_is(error, "id", PLAY_ID);

    why_set(why, "%s", message_cause(error));
    if (message_is_error(error, ERROR_SERVER_FULL))
        return BOT_GOING; /* the link tries again */
    if (json_flag(error, "match_gone"))
        return BOT_FAILED;
    if (message_says_retry(error))
        return client->seat == NO_SEAT && !of_play ? BOT_BUSY : BOT_GOING;
    if (message_is_error(error, ERROR_ILLEGAL_ACTION)) {
        if (++client->refusals == REFUSALS_MAX)
            return BOT_FAILED;
        act_at_random(client);
        return BOT_GOING;
    }
    bool seatless = client->seat == NO_SEAT || message_is_error(error, ERROR_NOT_FOUND) ||
                    message_is_error(error, ERROR_UNAUTHORIZED);
    return seatless && !of_play ? BOT_FAILED : BOT_GOING;
}

static enum bot_client_status dispatch(struct bot_client *client, json_t *message, struct why *why)
{
    static const char *const stream_types[] = {"start", "state", "over", NULL};

    if (message_is(message, "error"))
        return on_error(client, message, why);
    if (message_is(message, "seated"))
        return on_seated(client, message, why);
    if (client->seat != NO_SEAT && text_listed(json_text(message, "type"), stream_types))
        return on_stream(client, message, why);
    if (message_is(message, "welcome"))
        bot_client_join(client);
    else if (message_is(message, "draw_offered") && client->stream.newest &&
             json_int(message, "seat", NO_SEAT) == 1 - client->seat)
        answer_draw(client);
    return BOT_GOING;
}

enum bot_client_status bot_client_handle(struct bot_client *client, json_t *message,
                                         struct why *why)
{
    enum bot_client_status status = dispatch(client, message, why);

    /* A stream may be left without a mind. Dropping it makes any further message harmless. */
    if (status == BOT_FAILED)
        transcript_clear(&client->stream);
    return status;
}
