#include "client/bot/review.h"

#include "proto/log_replay.h"
#include "proto/message.h"

#include <math.h>

enum { SEED = 1 };

static const double SWING_MIN = 0.1;

/* The log is played again, so that each seat's stream can be made as the server made it. */
struct reviewer {
    const struct transcript *log;
    const struct strategy *strategy;
    struct review_limit limit;
    review_listener *listener;
    void *context;
    struct transcript streams[SEATS];
    void *minds[SEATS];

    /* Of the newest state. */
    struct action best;
    double chance;

    double widest_swing;
    int turning_point;
};

static struct budget budget_for(struct review_limit limit)
{
    return limit.effort > 0 ? budget_of_effort(limit.effort) : budget_of_time(limit.ms);
}

/* Where the seats know different things, the chance is the mean of their two opinions. */
static bool judge(struct reviewer *reviewer, const struct referee *referee, struct why *why)
{
    static const double chances[] = {[RESULT_SEAT_0] = 1, [RESULT_SEAT_1] = 0, [RESULT_DRAW] = 0.5};
    int mover = referee_turn(referee);
    int opinions = reviewer->log->game->has_secrets ? SEATS : 1;

    reviewer->chance = mover == NO_SEAT ? chances[referee->result] : 0;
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

static void weigh_swing(struct reviewer *reviewer, int ply, double swing)
{
    int winner = message_seat_of(reviewer->log->over, "winner");

    swing = winner == NO_SEAT ? fabs(swing) : winner == 0 ? swing : -swing;
    if (swing > reviewer->widest_swing) {
        reviewer->widest_swing = swing;
        reviewer->turning_point = ply;
    }
}

static bool review_ply(void *context, const struct referee *referee, const struct ply *ply,
                       json_t *logged, struct why *why)
{
    struct reviewer *reviewer = context;
    struct reviewed_move move = {referee->ply, (referee->ply + 1) % SEATS, ply->action,
                                 reviewer->best};
    double before = reviewer->chance;

    (void)logged;
    if (move.ply > 0 && !text_equal(move.action.text, move.best.text))
        move.remarks = reviewer->strategy->explain(&reviewer->streams[move.seat], move.best.text,
                                                   move.action.text);
    if (!log_tell_seat(&reviewer->streams[0], 0, referee, ply, why) ||
        !log_tell_seat(&reviewer->streams[1], 1, referee, ply, why) ||
        !judge(reviewer, referee, why))
        return false;
    if (move.ply == 0)
        return true;
    move.chance = reviewer->chance;
    weigh_swing(reviewer, move.ply, move.chance - before);
    return reviewer->listener(reviewer->context, &move) ||
           refuse(why, "the review could not be written");
}

bool review_log(const struct transcript *log, struct review_limit limit, review_listener *listener,
                void *context, int *turning_point, struct why *why)
{
    struct reviewer reviewer = {log,     strategy_of(log->game),   limit, listener,
                                context, .widest_swing = SWING_MIN};

    for (int seat = 0; seat < SEATS; seat++) {
        reviewer.minds[seat] = reviewer.strategy->mind_new(&BOT_OPTIONS_DEFAULT, seat, SEED);
        transcript_add(&reviewer.streams[seat], log->start, NULL);
    }
    bool ok = log_replay(log, review_ply, &reviewer, why);
    for (int seat = 0; seat < SEATS; seat++) {
        reviewer.strategy->mind_free(reviewer.minds[seat]);
        transcript_clear(&reviewer.streams[seat]);
    }
    *turning_point = reviewer.turning_point;
    return ok;
}

bool review_hint(const struct transcript *stream, struct review_limit limit,
                 struct decision *decision, struct phrase *reason, struct why *why)
{
    const struct strategy *strategy = strategy_of(stream->game);
    int seat = json_int(stream->newest, "turn", NO_SEAT);

    if (seat == NO_SEAT || stream->over)
        return refuse(why, "the match is over, so there is no move to hint at");

    void *mind = strategy->mind_new(&BOT_OPTIONS_DEFAULT, seat, SEED);
    struct budget budget = budget_for(limit);
    bool ok = strategy->decide(mind, stream, &budget, decision, why);
    strategy->mind_free(mind);
    if (ok)
        *reason = strategy->explain(stream, decision->action.text, "").reason;
    return ok;
}
