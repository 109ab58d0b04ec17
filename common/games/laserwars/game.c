/* Laserwars behind the game interface. */
#include "common/games/laserwars/chance.h"
#include "common/games/laserwars/wire.h"

enum { THINGS_MAX = LW_SQUARES_MAX / 2 };

_Static_assert((int)LW_MOVES_MAX <= (int)LEGAL_MAX, "the legal actions must fit");

struct state {
    struct lw_board board;
    uint8_t percents[LW_KINDS];
};

static const struct setting settings_table[] = {
    {"size", SETTING_NUMBER, LW_SIZE_MIN, GRID_SIZE_MAX, 11, "Squares a side of a random grid"},
    {"mirrors", SETTING_NUMBER, 0, THINGS_MAX, 8, "Blue mirrors on a random grid"},
    {"bombs", SETTING_NUMBER, 0, THINGS_MAX, 0, "Bombs on a random grid"},
    {"blocks", SETTING_NUMBER, 0, THINGS_MAX, 0, "Blocks on a random grid"},
    {"start_energy", SETTING_NUMBER, 1, 100, 4, "Squares that a beam travels with no mirror"},
    {"mirror_energy", SETTING_NUMBER, 0, 100, 3, "Extra squares for each mirror that it hits"},
    {"mirror_percent", SETTING_NUMBER, 0, 100, 0, "Chance that a mirror appears after a move"},
    {"bomb_percent", SETTING_NUMBER, 0, 100, 0, "Chance that a bomb appears after a move"},
    {"block_percent", SETTING_NUMBER, 0, 100, 0, "Chance that a block appears after a move"},
    {"spawn_with_bots", SETTING_SWITCH, 0, 1, 0, "Let things appear in a computer's matches too"},
    SETTINGS_OF_EVERY_GAME(400),
    {"grid", SETTING_START, 0, 0, 0, "A saved grid, in place of a random one"},
    {0},
};

static const struct preset presets[] = {
    {"Classic", "The standard rules"},
    {"Gentle", "Mirrors add less energy, so danger comes from nearby",
     (const struct preset_value[]){{"mirror_energy", 1}, {0}}},
    {"Bombs", "Bombs to set off, and blocks to hide behind",
     (const struct preset_value[]){{"bombs", 6}, {"blocks", 6}, {0}}},
    {0},
};

static bool read_start(const json_t *grid, const json_t *settings, struct lw_board *board,
                       struct why *why)
{
    return lw_board_read(grid, settings, board, why) && lw_check_start(board, why);
}

static bool check_settings(json_t *settings, struct why *why)
{
    const json_t *grid = json_object_get(settings, "grid");
    struct lw_board board;

    if (grid) {
        if (!read_start(grid, settings, &board, why))
            return false;
        json_object_set_new(settings, "size", json_integer(board.size));
        json_object_set_new(settings, "grid", lw_grid(&board));
        return true;
    }

    int size = json_int(settings, "size", 0), room = size * size / 2;
    int things = json_int(settings, "mirrors", 0) + json_int(settings, "bombs", 0) +
                 json_int(settings, "blocks", 0);
    return things <= room ||
           refuse(why, "mirrors, bombs and blocks come to %d, but size %d has room for %d", things,
                  size, room);
}

static json_t *roll_setup(const json_t *settings, struct rng *rng, struct why *why)
{
    const json_t *grid = json_object_get(settings, "grid");
    struct lw_board board;
    bool ok = grid ? read_start(grid, settings, &board, why)
                   : lw_random_board(&board, settings, rng, why);

    return ok ? lw_view(&board) : NULL;
}

static bool start(void *memory, const json_t *settings, bool any_bot, const json_t *setup,
                  struct why *why)
{
    struct state *state = memory;

    lw_spawn_percents(settings, any_bot, state->percents);
    return read_start(setup, settings, &state->board, why);
}

static json_t *roll_chance(const void *memory, struct rng *rng)
{
    const struct state *state = memory;
    return lw_roll_spawns(&state->board, state->percents, rng);
}

static bool apply_chance(void *memory, const json_t *chance, struct why *why)
{
    struct state *state = memory;
    return lw_apply_spawns(&state->board, state->percents, chance, why);
}

static bool act(void *state, int seat, const char *input, struct action *exact, json_t *events,
                struct why *why)
{
    return lw_act(&((struct state *)state)->board, seat, input, exact, events, why);
}

static int legal(const void *state, int seat, struct action actions[LEGAL_MAX])
{
    struct lw_move moves[LW_MOVES_MAX];
    int count = lw_legal_moves(&((const struct state *)state)->board, seat, moves);

    for (int i = 0; i < count; i++)
        actions[i] = lw_move_text(moves[i]);
    return count;
}

static json_t *view(const void *state, enum viewer viewer)
{
    (void)viewer;
    return lw_view(&((const struct state *)state)->board);
}

static enum result result(const void *state)
{
    return lw_result(&((const struct state *)state)->board);
}

const struct game laserwars_game = {
    .name = "laserwars",
    .title = "Laserwars",
    .settings = settings_table,
    .presets = presets,
    .state_size = sizeof(struct state),
    .rules_version = 1,
    .end_reason = "destroyed",
    .has_lookahead = true,
    .levels = {{"random", 600}, {"easy", 900}, {"medium", 1200}, {"hard", 1500}, {"best", 1800}},
    .events = (const char *const[]){"blast", "destroyed", NULL},
    .chances = (const char *const[]){"spawn", NULL},
    .unordered = (const char *const[]){"mirrors", "bombs", "blocks", "squares", NULL},
    .check_settings = check_settings,
    .pin_chance = lw_pin_spawns,
    .roll_setup = roll_setup,
    .roll_chance = roll_chance,
    .start = start,
    .act = act,
    .apply_chance = apply_chance,
    .legal = legal,
    .view = view,
    .result = result,
    .query = lw_query,
};
