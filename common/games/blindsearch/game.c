/* BlindSearch behind the game interface. */
#include "common/games/blindsearch/belief.h"
#include "common/games/blindsearch/wire.h"

/* The rules take the state as its first member. */
struct state {
    struct bs_state sea;
    bool life_wins;
};

static json_t *roll_setup(const json_t *settings, struct rng *rng, struct why *why)
{
    struct bs_state state;

    (void)settings, (void)why;
    for (int seat = 0; seat < SEATS; seat++)
        state.fleets[seat] = bs_random_fleet(rng);
    return bs_view(&state, VIEW_LOG);
}

static bool start(void *state, const json_t *settings, bool any_bot, const json_t *setup,
                  struct why *why)
{
    struct bs_fleet *fleets = ((struct bs_state *)state)->fleets;

    (void)any_bot;
    ((struct state *)state)->life_wins = json_flag(settings, "life_wins");
    for (int seat = 0; seat < SEATS; seat++) {
        if (!bs_fleet_read(setup, seat, &fleets[seat], why))
            return false;
        for (int ship = 0; ship < BS_SHIPS; ship++)
            if (fleets[seat].life[ship] != bs_max_life[ship])
                return refuse(why, "seat %d's %s starts damaged", seat, bs_ship_names[ship]);
    }
    return true;
}

static bool act(void *state, int seat, const char *input, struct action *exact, json_t *events,
                struct why *why)
{
    struct bs_state *sea = state;
    struct bs_move move;

    if (!bs_move_parse(input, &move, why) || !bs_check_move(&sea->fleets[seat], move, why))
        return false;
    *exact = bs_move_text(move);
    json_array_append_new(events, bs_event_json(bs_play(sea, seat, move), seat));
    return true;
}

static int legal(const void *state, int seat, struct action actions[LEGAL_MAX])
{
    struct bs_move moves[BS_MOVES_MAX];
    int count = bs_legal_moves(&((const struct bs_state *)state)->fleets[seat], moves);

    for (int i = 0; i < count; i++)
        actions[i] = bs_move_text(moves[i]);
    return count;
}

static json_t *view(const void *state, enum viewer viewer)
{
    return bs_view(state, viewer);
}

static enum result result(const void *state)
{
    return bs_result(state);
}

static enum result result_at_limit(const void *argument)
{
    const struct state *state = argument;

    return state->life_wins ? bs_more_life(&state->sea) : RESULT_DRAW;
}

static json_t *counts(const int by_square[BS_SQUARES])
{
    json_t *list = json_array();

    for (int square = 0; square < BS_SQUARES; square++)
        json_array_append_new(list, json_integer(by_square[square]));
    return list;
}

static json_t *query(const struct knowledge *known, const json_t *question, struct why *why)
{
    struct bs_belief belief;
    int seat = 0;

    if (!json_is(question, "ask", "sonar")) {
        why_set(why, "BlindSearch answers only \"ask\":\"sonar\"");
        return NULL;
    }
    if (!field_int(question, "seat", FIELD_REQUIRED, 0, 1, &seat, why))
        return NULL;
    bs_belief_start(&belief);
    bs_belief_follow(&belief, seat, known->events);

    struct bs_sonar sonar = bs_belief_sonar(&belief);
    json_t *answer =
        json_pack("{si si so}", "seat", seat, "fleets", sonar.fleets, "any", counts(sonar.any));
    for (int ship = 0; ship < BS_SHIPS; ship++)
        json_object_set_new(answer, bs_ship_names[ship], counts(sonar.ship[ship]));
    return answer;
}

static const struct setting settings_table[] = {
    SETTINGS_OF_EVERY_GAME(200),
    {"life_wins", SETTING_SWITCH, 0, 1, 0, "At the move limit, the fleet with more life left wins"},
    {0},
};

static const struct preset presets[] = {
    {"Classic", "The standard rules"},
    {"Quick", "15 seconds for each move", (const struct preset_value[]){{"move_seconds", 15}, {0}}},
    {0},
};

const struct game blindsearch_game = {
    .name = "blindsearch",
    .title = "BlindSearch",
    .settings = settings_table,
    .presets = presets,
    .state_size = sizeof(struct state),
    .rules_version = 1,
    .end_reason = "destroyed",
    .has_secrets = true,
    .levels = {{"random", 600},
               {"easy", 900},
               {"greedy", UNRATED},
               {"medium", 1200},
               {"hard", 1500},
               {"best", 1800}},
    .events = (const char *const[]){"move", "fire", NULL},
    .roll_setup = roll_setup,
    .start = start,
    .act = act,
    .legal = legal,
    .view = view,
    .result = result,
    .result_at_limit = result_at_limit,
    .query = query,
};
