/* BlindSearch's player behind the strategy interface: all that reads the stream is here. */
#include "client/bot/strategy.h"

#include "client/bot/blindsearch/player.h"
#include "client/bot/blindsearch/teaching.h"
#include "common/games/blindsearch/wire.h"
#include "common/json.h"
#include "common/memory.h"

#include <stdlib.h>

enum { THINK_MS = 100 };

struct bs_mind {
    union bs_model model;
    struct bs_player player;
    struct bs_public known;
    size_t events_seen;
};

static int think_ms(const struct bot_options *options)
{
    (void)options;
    return THINK_MS;
}

static void *mind_new(const struct bot_options *options, int seat, uint64_t seed)
{
    struct bs_mind *mind = xcalloc(1, sizeof *mind);

    bs_model_built_in(&mind->model);
    bs_player_start(&mind->player, bs_level_named(options->level), &mind->model.parts, seat, seed);
    bs_public_start(&mind->known, 0);
    return mind;
}

static bool fits_some_fleets(const struct bs_public *known)
{
    return !bs_belief_is_empty(&known->beliefs[0]) && !bs_belief_is_empty(&known->beliefs[1]);
}

static bool catch_up(struct bs_mind *mind, const struct transcript *stream, struct why *why)
{
    while (fits_some_fleets(&mind->known) && mind->events_seen < json_array_size(stream->events)) {
        struct bs_event event;
        int mover;
        if (!bs_event_read(json_array_get(stream->events, mind->events_seen++), &event, &mover))
            continue;
        bs_player_observe(&mind->player, &mind->known, mover, event);
        bs_public_learn(&mind->known, mover, event);
    }
    if (!fits_some_fleets(&mind->known))
        return refuse(why, "no fleet fits the match's events");
    mind->known.moves_left = json_int(stream->settings, "max_moves", 0) - (stream->state_count - 1);
    return true;
}

static bool read_own_fleet(const struct bs_mind *mind, const struct transcript *stream,
                           struct bs_fleet *own, struct why *why)
{
    int seat = mind->player.seat;

    if (!bs_fleet_read(json_object_get(stream->newest, "view"), seat, own, why))
        return false;
    if (!bs_occupied(own))
        return refuse(why, "seat %d has no ship left", seat);
    if (!bs_belief_allows(&mind->known.beliefs[seat], own))
        return refuse(why, "seat %d's fleet does not fit the match's events", seat);
    return true;
}

/* Estimates the position's value for the levels whose move does not come from the network. */
static float value_to_move(struct bs_player *player, const struct bs_position *position)
{
    struct bs_ranking ranking;

    bs_look_ahead(&ranking, &player->learnt->network, position, &player->rng);
    return ranking.list[0].value;
}

static bool decide(void *opaque, const struct transcript *stream, struct budget *budget,
                   struct decision *decision, struct why *why)
{
    struct bs_mind *mind = opaque;
    struct bs_player *player = &mind->player;
    struct bs_fleet own;
    float value;

    if (!catch_up(mind, stream, why) || !read_own_fleet(mind, stream, &own, why))
        return false;

    struct bs_position position = bs_player_position(player, &mind->known, own);
    *decision = (struct decision){0};
    if (json_int(stream->newest, "turn", NO_SEAT) == player->seat) {
        struct bs_rated_move chosen = bs_player_choose(player, &position, budget);
        decision->action = bs_move_text(chosen.move);
        value =
            player->level.method == BS_BY_NETWORK ? chosen.value : value_to_move(player, &position);
    } else {
        value = bs_value_waiting(&player->learnt->network, &position, &player->rng);
    }
    decision->chance = (1 + value) / 2;
    return true;
}

static bool is_damage(const json_t *json)
{
    struct bs_event event;
    int seat;

    return bs_event_read(json, &event, &seat) && event.power &&
           (event.outcome == BS_HIT || event.outcome == BS_DESTROYED);
}

const struct strategy blindsearch_strategy = {
    .think_ms = think_ms,
    .mind_new = mind_new,
    .mind_free = free,
    .decide = decide,
    .is_damage = is_damage,
    .explain = bs_explain,
    .puzzle = bs_puzzle,
};
