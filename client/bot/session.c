#include "client/bot/session.h"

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

struct session {
    struct session_options options;
    struct session_hooks hooks;
    struct rng rng;
    int matches_played;

    int seat; /* NO_SEAT between matches */
    struct transcript stream;
    const struct strategy *strategy;
    void *mind;
    int last_damage_ply, refusals;
};

struct session *session_new(const struct session_options *options, struct session_hooks hooks)
{
    struct session *session = xmalloc(sizeof *session);

    *session = (struct session){*options, hooks, rng_seeded(options->seed), .seat = NO_SEAT};
    return session;
}

static void forget_mind(struct session *session)
{
    if (session->mind)
        session->strategy->mind_free(session->mind);
    session->mind = NULL;
}

void session_free(struct session *session)
{
    forget_mind(session);
    transcript_clear(&session->stream);
    free(session);
}

static void send_request(struct session *session, json_t *request)
{
    session->hooks.send(session->hooks.context, request);
}

void session_join(struct session *session)
{
    const char *match = session->options.match;

    if (session->seat == NO_SEAT)
        send_request(session, json_pack("{ss ss}", "type", "join", match ? "match" : "game",
                                        match ? match : session->options.game->name));
}

/* A quarter of the clock, and a little more, is left for a slow network or a busy machine. */
static int time_for_move(const struct session *session)
{
    int ms = strategy_think_ms(session->strategy, &session->options.bot);
    int ms_left = json_int(session->stream.newest, "ms_left", -1);
    int affordable = (ms_left - CLOCK_MARGIN_MS) / 4 * 3;

    if (ms_left < 0 || affordable >= ms)
        return ms;
    return affordable > 1 ? affordable : 1;
}

static bool think(struct session *session, int ms, struct decision *decision)
{
    int64_t effort = session->options.effort;
    struct budget budget = effort > 0 ? budget_of_effort(effort) : budget_of_time(ms);
    struct why why;

    budget.interrupted = session->hooks.interrupted;
    budget.context = session->hooks.context;
    return json_int(session->stream.newest, "turn", NO_SEAT) != NO_SEAT &&
           session->strategy->decide(session->mind, &session->stream, &budget, decision, &why);
}

static const json_t *legal_actions(const struct session *session)
{
    return json_object_get(session->stream.newest, "legal");
}

static bool is_legal(const struct session *session, const char *action)
{
    const json_t *legal;
    size_t i;

    json_array_foreach (legal_actions(session), i, legal)
        if (text_equal(json_string_value(legal), action))
            return true;
    return false;
}

static void act(struct session *session, const char *action)
{
    if (action)
        send_request(session, json_pack("{ss ss ss si}", "type", "act", "id", PLAY_ID, "action",
                                        action, "ply", session->stream.state_count - 1));
}

/* The server has the last word on the rules, so where we disagree with it, its list is followed. */
static void act_at_random(struct session *session)
{
    const json_t *legal = legal_actions(session);
    int count = (int)json_array_size(legal);

    if (count > 0)
        act(session, json_string_value(json_array_get(legal, rng_below(&session->rng, count))));
}

static void move(struct session *session)
{
    struct decision decision;

    session->refusals = 0;
    if (think(session, time_for_move(session), &decision) &&
        is_legal(session, decision.action.text))
        act(session, decision.action.text);
    else
        act_at_random(session);
}

static void answer_draw(struct session *session)
{
    int quiet_moves = session->stream.state_count - 1 - session->last_damage_ply;
    int ms = time_for_move(session);
    struct decision decision;
    bool accept = quiet_moves >= QUIET_MOVES_FOR_A_DRAW &&
                  think(session, ms < DRAW_THINK_MS ? ms : DRAW_THINK_MS, &decision) &&
                  decision.chance <= AHEAD_ABOVE;

    send_request(session,
                 json_pack("{ss ss sb}", "type", "answer_draw", "id", PLAY_ID, "accept", accept));
}

static enum session_status on_start(struct session *session, struct why *why)
{
    struct bot_options bot = session->options.bot;

    forget_mind(session);
    if (!bot_options_set_level(&bot, session->stream.game, session->options.bot.level, why)) {
        send_request(session, message_new("resign"));
        return SESSION_FAILED;
    }
    session->strategy = strategy_of(session->stream.game);
    session->mind = session->strategy->mind_new(&bot, session->seat, rng_next(&session->rng));
    session->last_damage_ply = 0;
    return SESSION_GOING;
}

static void on_state(struct session *session, const json_t *state)
{
    const json_t *event;
    size_t i;

    json_array_foreach (json_object_get(state, "events"), i, event)
        if (session->strategy->is_damage(event))
            session->last_damage_ply = session->stream.state_count - 1;
    if (json_array_size(legal_actions(session)) > 0)
        move(session);
}

static enum session_status on_over(struct session *session)
{
    if (session->hooks.finished)
        session->hooks.finished(session->hooks.context, &session->stream, session->seat);
    forget_mind(session);
    transcript_clear(&session->stream);
    session->seat = NO_SEAT;
    if (++session->matches_played >= session->options.games)
        return SESSION_DONE;
    session_join(session);
    return SESSION_GOING;
}

static enum session_status on_stream(struct session *session, json_t *message, struct why *why)
{
    if (!transcript_add(&session->stream, message, why)) {
        why_prefix(why, "the server's stream makes no sense: ");
        return SESSION_FAILED;
    }
    if (message_is(message, "start"))
        return on_start(session, why);
    if (message_is(message, "over"))
        return on_over(session);
    on_state(session, message);
    return SESSION_GOING;
}

static enum session_status on_seated(struct session *session, const json_t *seated, struct why *why)
{
    forget_mind(session);
    transcript_clear(&session->stream);
    if (field_int(seated, "seat", FIELD_REQUIRED, 0, SEATS - 1, &session->seat, why))
        return SESSION_GOING;
    why_prefix(why, "the server's \"seated\" makes no sense: ");
    return SESSION_FAILED;
}

/* Other errors come of a move that crossed the clock or the end of the match, and do no harm. */
static enum session_status on_error(struct session *session, const json_t *error, struct why *why)
{
    bool of_play = json_is(error, "id", PLAY_ID);

    why_set(why, "%s", message_cause(error));
    if (message_is_error(error, ERROR_SERVER_FULL))
        return SESSION_GOING; /* the link tries again */
    if (json_flag(error, "match_gone"))
        return SESSION_FAILED;
    if (message_says_retry(error))
        return session->seat == NO_SEAT && !of_play ? SESSION_BUSY : SESSION_GOING;
    if (message_is_error(error, ERROR_ILLEGAL_ACTION)) {
        if (++session->refusals == REFUSALS_MAX)
            return SESSION_FAILED;
        act_at_random(session);
        return SESSION_GOING;
    }
    bool seatless = session->seat == NO_SEAT || message_is_error(error, ERROR_NOT_FOUND) ||
                    message_is_error(error, ERROR_UNAUTHORIZED);
    return seatless && !of_play ? SESSION_FAILED : SESSION_GOING;
}

static enum session_status dispatch(struct session *session, json_t *message, struct why *why)
{
    static const char *const stream_types[] = {"start", "state", "over", NULL};

    if (message_is(message, "error"))
        return on_error(session, message, why);
    if (message_is(message, "seated"))
        return on_seated(session, message, why);
    if (session->seat != NO_SEAT && text_listed(json_text(message, "type"), stream_types))
        return on_stream(session, message, why);
    if (message_is(message, "welcome"))
        session_join(session);
    else if (message_is(message, "draw_offered") && session->stream.newest &&
             json_int(message, "seat", NO_SEAT) == 1 - session->seat)
        answer_draw(session);
    return SESSION_GOING;
}

enum session_status session_handle(struct session *session, json_t *message, struct why *why)
{
    enum session_status status = dispatch(session, message, why);

    /* A stream may be left without a mind. Dropping it makes any further message harmless. */
    if (status == SESSION_FAILED)
        transcript_clear(&session->stream);
    return status;
}
