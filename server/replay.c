#include "server/replay.h"

#include <stdlib.h>

struct replay {
    struct referee *referee;
    ply_observer *observe;
    void *context;
};

/* The rules' reasons are discarded here: one might name a hidden square, and would be logged. */
static bool replay_one(void *argument, const char *action, const char *chance_text)
{
    const struct replay *replay = argument;
    json_auto_t *chance = chance_text ? json_loads(chance_text, 0, NULL) : NULL;
    struct ply ply;

    if ((chance_text && !chance) || !referee_replay(replay->referee, action, chance, &ply, NULL))
        return false;
    if (replay->observe)
        replay->observe(replay->context, replay->referee, &ply);
    ply_clear(&ply);
    return true;
}

struct referee *replay_begin(struct store *store, const struct match_record *record)
{
    bool same_rules = record->rules_version == record->game->rules_version;
    struct referee *referee = same_rules ? record_referee(record, NULL) : NULL;

    if (!referee)
        store_note_damage(store, same_rules ? "the match's start does not fit the rules"
                                            : "the match is for another version of the rules");
    return referee;
}

bool replay_plies(struct store *store, int64_t match, struct referee *referee, int count,
                  ply_observer *observe, void *context)
{
    return store_each_ply(store, match, referee->ply + 1, count, replay_one,
                          &(struct replay){referee, observe, context});
}

bool replay_reached(struct store *store, const struct referee *referee, int ply)
{
    return referee->ply == ply || store_note_damage(store, "a match lacks some of its moves");
}

struct referee *replay_to(struct store *store, const struct match_record *record, int ply,
                          ply_observer *observe, void *context)
{
    struct referee *referee = replay_begin(store, record);

    if (referee && replay_plies(store, record->id, referee, ply, observe, context) &&
        replay_reached(store, referee, ply))
        return referee;
    free(referee);
    return NULL;
}
