#include "common/games/laserwars/chance.h"

#include "common/games/laserwars/wire.h"

/* The work allowed for finding a random grid, measured in cells visited. */
enum { SEARCH_BUDGET = 2000000, COST_PER_BOARD = 3000, COST_PER_MOVE = 30 };

static const char *const kind_names[LW_KINDS] = {"mirror", "bomb", "block"};
static const char *const count_names[LW_KINDS] = {"mirrors", "bombs", "blocks"};
static const char *const percent_names[LW_KINDS] = {"mirror_percent", "bomb_percent",
                                                    "block_percent"};

struct cells {
    int count;
    int16_t list[LW_SQUARES_MAX];
};

static uint8_t thing_of(int kind, int tilt)
{
    if (kind == LW_KIND_MIRROR)
        return lw_mirror(LW_BLUE, tilt);
    return kind == LW_KIND_BOMB ? LW_BOMB : LW_BLOCK;
}

/* Leaves out the cells that are `lit`, if that is not NULL. */
static void list_empty(const struct lw_board *board, const bool *lit, struct cells *cells)
{
    cells->count = 0;
    for (int cell = 0; cell < LW_CELLS; cell++)
        if (board->cells[cell] == LW_EMPTY && !(lit && lit[cell]))
            cells->list[cells->count++] = cell;
}

static int draw_cell(struct cells *cells, struct rng *rng)
{
    int index = rng_below(rng, cells->count), cell = cells->list[index];

    cells->list[index] = cells->list[--cells->count];
    return cell;
}

static void scatter(struct lw_board *board, const json_t *settings, struct rng *rng)
{
    int size = json_int(settings, "size", LW_SIZE_MIN), row = 1 + rng_below(rng, size - 2);
    struct cells empty;

    lw_clear(board, size);
    lw_put_ship(board, 0, lw_cell((struct square){1, row}), LW_EAST);
    lw_put_ship(board, 1, lw_cell((struct square){size - 2, size - 1 - row}), LW_WEST);
    list_empty(board, NULL, &empty);
    for (int kind = 0; kind < LW_KINDS; kind++) {
        for (int left = json_int(settings, count_names[kind], 0); left > 0 && empty.count; left--) {
            int cell = draw_cell(&empty, rng);
            board->cells[cell] = thing_of(kind, rng_below(rng, LW_TILTS));
        }
    }
}

static bool wins_at_once(const struct lw_board *board, int seat, long *budget)
{
    struct lw_move moves[LW_MOVES_MAX];
    int count = lw_forcing_moves(board, seat, moves);

    for (int i = 0; i < count; i++) {
        struct lw_board after = *board;
        *budget -= COST_PER_MOVE + count; /* there are about as many moves as cells lit */
        if ((int)lw_play(&after, seat, moves[i], NULL) == seat)
            return true;
    }
    return false;
}

bool lw_random_board(struct lw_board *board, const json_t *settings, struct rng *rng,
                     struct why *why)
{
    board->start_energy = json_int(settings, "start_energy", 1);
    board->mirror_energy = json_int(settings, "mirror_energy", 0);
    for (long budget = SEARCH_BUDGET; budget > 0; budget -= COST_PER_BOARD) {
        scatter(board, settings, rng);
        if (lw_check_start(board, NULL) && !wins_at_once(board, 0, &budget) &&
            !wins_at_once(board, 1, &budget))
            return true;
    }
    return refuse(why, "no fair random grid was found: raise size or blocks, or lower %s",
                  json_int(settings, "bombs", 0) ? "bombs, start_energy or mirror_energy"
                                                 : "start_energy or mirror_energy");
}

static bool any_chance(const uint8_t percents[LW_KINDS])
{
    return percents[LW_KIND_MIRROR] || percents[LW_KIND_BOMB] || percents[LW_KIND_BLOCK];
}

bool lw_spawn_percents(const json_t *settings, bool any_bot, uint8_t percents[LW_KINDS])
{
    bool spawning = !any_bot || json_flag(settings, "spawn_with_bots");

    for (int kind = 0; kind < LW_KINDS; kind++)
        percents[kind] = spawning ? json_int(settings, percent_names[kind], 0) : 0;
    return any_chance(percents);
}

void lw_pin_spawns(json_t *settings, bool any_bot)
{
    uint8_t percents[LW_KINDS];

    if (lw_spawn_percents(settings, any_bot, percents))
        json_object_set_new(settings, "spawn_with_bots", json_true());
    for (int kind = 0; kind < LW_KINDS; kind++)
        json_object_set_new(settings, percent_names[kind], json_integer(percents[kind]));
}

/* Things spawn only off both beams, so a spawn changes neither beam, and one list of cells is valid
 * for all the spawns of a ply. */
static void list_spawn_cells(const struct lw_board *board, const uint8_t percents[LW_KINDS],
                             bool lit[LW_CELLS], struct cells *cells)
{
    cells->count = 0;
    if (!any_chance(percents))
        return;
    lw_mark_beams(board, lit);
    list_empty(board, lit, cells);
}

json_t *lw_roll_spawns(const struct lw_board *board, const uint8_t percents[LW_KINDS],
                       struct rng *rng)
{
    json_t *spawns = json_array();
    bool lit[LW_CELLS];
    struct cells open;

    list_spawn_cells(board, percents, lit, &open);
    for (int kind = 0; kind < LW_KINDS && open.count > 0; kind++) {
        if (rng_below(rng, 100) >= percents[kind])
            continue;
        json_t *at = lw_cell_json(draw_cell(&open, rng));
        const char *tilt = kind == LW_KIND_MIRROR ? lw_tilt_names[rng_below(rng, LW_TILTS)] : NULL;
        json_array_append_new(spawns, json_pack("{ss ss so ss*}", "event", "spawn", "kind",
                                                kind_names[kind], "at", at, "tilt", tilt));
    }
    return spawns;
}

static bool apply_spawn(struct lw_board *board, const bool lit[LW_CELLS], int kind,
                        const json_t *spawn, struct why *why)
{
    int tilt = lw_tilt_parse(json_text(spawn, "tilt")), cell;

    if (!lw_cell_read(json_object_get(spawn, "at"), board->size, &cell, why))
        return false;
    if (board->cells[cell] != LW_EMPTY || lit[cell])
        return refuse(why, "a %s cannot appear on %s, which is taken or in a beam",
                      kind_names[kind], square_name(lw_square(cell)).text);
    if (kind == LW_KIND_MIRROR && tilt < 0)
        return refuse(why, "a mirror appears with no tilt");
    board->cells[cell] = thing_of(kind, tilt);
    return true;
}

bool lw_apply_spawns(struct lw_board *board, const uint8_t percents[LW_KINDS], const json_t *spawns,
                     struct why *why)
{
    bool lit[LW_CELLS];
    struct cells open;
    size_t done = 0;

    list_spawn_cells(board, percents, lit, &open);
    for (int kind = 0; kind < LW_KINDS && (int)done < open.count; kind++) {
        const json_t *spawn = json_array_get(spawns, done);
        if (percents[kind] > 0 && json_is(spawn, "kind", kind_names[kind])) {
            if (!apply_spawn(board, lit, kind, spawn, why))
                return false;
            done++;
        } else if (percents[kind] == 100) {
            return refuse(why, "a %s had to appear", kind_names[kind]);
        }
    }
    return done == json_array_size(spawns) ||
           refuse(why, "something appears that the settings do not allow here");
}
