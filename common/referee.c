#include "common/referee.h"

#include "common/end_reason.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

static size_t referee_size(const struct game *game)
{
    return sizeof(struct referee) + game->state_size;
}

struct referee *referee_new(const struct game *game, const json_t *settings, bool any_bot,
                            const json_t *setup, struct why *why)
{
    struct referee *referee = xcalloc(1, referee_size(game));

    referee->game = game;
    referee->max_moves = json_int(settings, "max_moves", 0);
    referee->result = RESULT_NONE;
    if (game->start(referee->state, settings, any_bot, setup, why))
        return referee;
    free(referee);
    return NULL;
}

struct referee *referee_copy(const struct referee *referee)
{
    size_t size = referee_size(referee->game);
    return memcpy(xmalloc(size), referee, size);
}

int referee_turn(const struct referee *referee)
{
    return referee->result == RESULT_NONE ? referee->ply % SEATS : NO_SEAT;
}

static void count_move(struct referee *referee)
{
    referee->ply++;
    referee->result = referee->game->result(referee->state);
    if (referee->result != RESULT_NONE) {
        referee->reason = referee->game->end_reason;
    } else if (referee->ply >= referee->max_moves) {
        referee->result = referee->game->result_at_limit
                              ? referee->game->result_at_limit(referee->state)
                              : RESULT_DRAW;
        referee->reason = end_reasons[END_MOVE_LIMIT].name;
    }
}

static bool make_move(struct referee *referee, const char *action, struct ply *ply, struct why *why)
{
    int seat = referee_turn(referee);

    *ply = (struct ply){0};
    if (seat == NO_SEAT)
        return refuse(why, "the match is already over");
    ply->events = json_array();
    if (!action) {
        json_array_append_new(ply->events, json_pack("{ss si}", "event", "timeout", "seat", seat));
    } else if (!referee->game->act(referee->state, seat, action, &ply->action, ply->events, why)) {
        ply_clear(ply);
        return false;
    }
    count_move(referee);
    return true;
}

/* Chance follows a lost move, but not one that ends the match. */
static bool chance_is_due(const struct referee *referee)
{
    return referee->result == RESULT_NONE && referee->game->roll_chance;
}

static bool close_ply(struct referee *referee, const json_t *chance, struct ply *ply,
                      struct why *why)
{
    bool any = json_array_size(chance) > 0;
    bool ok = chance_is_due(referee) ? referee->game->apply_chance(referee->state, chance, why)
                                     : !any || refuse(why, "nothing can appear after this move");

    if (!ok) {
        ply_clear(ply);
    } else if (any) {
        ply->chance = json_incref((json_t *)chance);
        json_array_extend(ply->events, ply->chance);
    }
    return ok;
}

bool referee_play(struct referee *referee, const char *action, struct rng *rng, struct ply *ply,
                  struct why *why)
{
    if (!make_move(referee, action, ply, why))
        return false;
    json_t *chance =
        chance_is_due(referee) ? referee->game->roll_chance(referee->state, rng) : NULL;
    bool ok = close_ply(referee, chance, ply, why);
    json_decref(chance);
    return ok;
}

bool referee_replay(struct referee *referee, const char *action, const json_t *chance,
                    struct ply *ply, struct why *why)
{
    return make_move(referee, action, ply, why) && close_ply(referee, chance, ply, why);
}

bool referee_shows_action(const struct referee *referee, enum viewer viewer)
{
    return !referee->game->has_secrets || viewer == VIEW_LOG ||
           (int)viewer == (referee->ply + 1) % SEATS;
}

void ply_clear(struct ply *ply)
{
    json_decref(ply->events);
    json_decref(ply->chance);
    *ply = (struct ply){0};
}
