#include "client/bot/review.h"

#include "common/text.h"
#include "proto/message.h"

#include <math.h>
#include <stdlib.h>

enum { SEED = 1 };

static const double SWING_MIN = 0.1;

/* The log is played again, so that each seat's stream can be made as the server made it. */
struct reviewer {
    const struct transcript *log;
    const struct strategy *strategy;
    struct review_limit limit;
    struct referee *referee;
    struct transcript streams[SEATS];
    void *minds[SEATS];

    /* Of the newest state. */
    struct action best;
    double chance;
};

static struct budget budget_for(struct review_limit limit)
{
    return limit.effort > 0 ? budget_of_effort(limit.effort) : budget_of_time(limit.ms);
}

static bool tell_seats(struct reviewer *reviewer, const struct ply *ply, struct why *why)
{
    for (int seat = 0; seat < SEATS; seat++) {
        json_auto_t *state = message_state(reviewer->referee, ply, seat);
        if (!transcript_add(&reviewer->streams[seat], state, why))
            return false;
    }
    return true;
}

/* Where the seats know different things, the chance is the mean of their two opinions. */
static bool judge(struct reviewer *reviewer, struct why *why)
{
    static const double chances[] = {[RESULT_SEAT_0] = 1, [RESULT_SEAT_1] = 0, [RESULT_DRAW] = 0.5};
    int mover = referee_turn(reviewer->referee);
    int opinions = reviewer->log->game->has_secrets ? SEATS : 1;

    reviewer->chance = mover == NO_SEAT ? chances[reviewer->referee->result] : 0;
    for (int i = 0; mover != NO_SEAT && i < opinions; i++) {
        struct budget budget = budget_for(reviewer->limit);
        struct decision decision;
        int seat = mover ^ i;
        if (!reviewer->strategy->decide(reviewer->minds[seat], &reviewer->streams[seat], &budget,
                                        &decision, why))
            return false;
        if (seat == mover)
            reviewer->best = decision.action;
        reviewer->chance += (seat == 0 ? decision.chance : 1 - decision.chance) / opinions;
    }
    return true;
}

static bool begin(struct reviewer *reviewer, struct why *why)
{
    const struct transcript *log = reviewer->log;
    json_auto_t *first = transcript_state(log, 0);

    reviewer->referee = referee_new(log->game, log->settings, transcript_any_bot(log),
                                    json_object_get(first, "view"), why);
    for (int seat = 0; reviewer->referee && seat < SEATS; seat++) {
        reviewer->minds[seat] = reviewer->strategy->mind_new(&BOT_OPTIONS_DEFAULT, seat, SEED);
        if (!transcript_add(&reviewer->streams[seat], log->start, why))
            return false;
    }
    return reviewer->referee && tell_seats(reviewer, &(struct ply){0}, why) && judge(reviewer, why);
}

static bool replay(struct reviewer *reviewer, struct reviewed_move *move, struct why *why)
{
    json_auto_t *state = transcript_state(reviewer->log, move->ply), *chance = json_array();
    const char *action = NULL;
    struct ply ply = {0};
    json_t *event;
    size_t i;

    json_array_foreach (json_object_get(state, "events"), i, event)
        if (text_listed(json_text(event, "event"), reviewer->log->game->chances))
            json_array_append(chance, event);
    move->seat = referee_turn(reviewer->referee);
    move->best = reviewer->best;
    bool ok = field_string(state, "action", FIELD_OPTIONAL, &action, why) &&
              referee_replay(reviewer->referee, action, chance, &ply, why) &&
              tell_seats(reviewer, &ply, why) && judge(reviewer, why);
    move->action = ply.action;
    move->chance = reviewer->chance;
    ply_clear(&ply);
    return ok;
}

static bool review_moves(struct reviewer *reviewer, review_listener *listener, void *context,
                         int *turning_point, struct why *why)
{
    const struct transcript *log = reviewer->log;
    int winner = json_int(log->over, "winner", NO_SEAT);
    double widest = SWING_MIN;

    if (!begin(reviewer, why))
        return refuse_in(why, "line %zu: ", log->states[0].line_number);
    for (struct reviewed_move move = {.ply = 1}; move.ply < log->state_count; move.ply++) {
        double before = reviewer->chance;
        if (!replay(reviewer, &move, why))
            return refuse_in(why, "line %zu: ", log->states[move.ply].line_number);
        if (!listener(context, &move))
            return refuse(why, "the review could not be written");

        double swing = move.chance - before;
        swing = winner == NO_SEAT ? fabs(swing) : winner == 0 ? swing : -swing;
        if (swing > widest) {
            widest = swing;
            *turning_point = move.ply;
        }
    }
    return true;
}

bool review_log(const struct transcript *log, struct review_limit limit, review_listener *listener,
                void *context, int *turning_point, struct why *why)
{
    struct reviewer reviewer = {log, strategy_of(log->game), limit};

    *turning_point = 0;
    bool ok = review_moves(&reviewer, listener, context, turning_point, why);
    for (int seat = 0; seat < SEATS; seat++) {
        if (reviewer.minds[seat])
            reviewer.strategy->mind_free(reviewer.minds[seat]);
        transcript_clear(&reviewer.streams[seat]);
    }
    free(reviewer.referee);
    return ok;
}

bool review_hint(const struct transcript *stream, struct review_limit limit,
                 struct decision *decision, struct why *why)
{
    const struct strategy *strategy = strategy_of(stream->game);
    int seat = json_int(stream->newest, "turn", NO_SEAT);

    if (seat == NO_SEAT || stream->over)
        return refuse(why, "the match is over, so there is no move to hint at");

    void *mind = strategy->mind_new(&BOT_OPTIONS_DEFAULT, seat, SEED);
    struct budget budget = budget_for(limit);
    bool ok = strategy->decide(mind, stream, &budget, decision, why);
    strategy->mind_free(mind);
    return ok;
}
