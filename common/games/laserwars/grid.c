/* A board as JSON, and back. People write grids by hand, so each refusal says where. */
#include "common/games/laserwars/wire.h"
#include "common/text.h"

static const char *const facing_names[LW_FACINGS] = {"N", "E", "S", "W"};

json_t *lw_cell_json(int cell)
{
    return json_string_nocheck(square_name(lw_square(cell)).text);
}

bool lw_cell_read(const json_t *name, int size, int *cell, struct why *why)
{
    struct square at;

    if (!square_parse(json_string_value(name), size, &at, why))
        return false;
    *cell = lw_cell(at);
    return true;
}

static json_t *mirror_json(int cell, int mirror)
{
    int owner = lw_owner(mirror);

    return json_pack("{so ss so}", "at", lw_cell_json(cell), "tilt", lw_tilt_names[lw_tilt(mirror)],
                     "owner", owner == LW_BLUE ? json_null() : json_integer(owner));
}

json_t *lw_grid(const struct lw_board *board)
{
    json_t *ships = json_array(), *mirrors = json_array();
    json_t *bombs = json_array(), *blocks = json_array();

    for (const struct lw_ship *ship = board->ships; ship < board->ships + SEATS; ship++)
        json_array_append_new(ships,
                              json_pack("{so ss sb}", "at", lw_cell_json(ship->cell), "facing",
                                        facing_names[ship->facing], "alive", ship->alive));
    for (int cell = 0; cell < LW_CELLS; cell++) {
        int thing = board->cells[cell];
        if (lw_is_mirror(thing))
            json_array_append_new(mirrors, mirror_json(cell, thing));
        else if (thing == LW_BOMB || thing == LW_BLOCK)
            json_array_append_new(thing == LW_BOMB ? bombs : blocks, lw_cell_json(cell));
    }
    return json_pack("{si so so so so}", "size", board->size, "ships", ships, "mirrors", mirrors,
                     "bombs", bombs, "blocks", blocks);
}

static const char *thing_name(int thing)
{
    if (lw_is_mirror(thing))
        return "a mirror";
    return thing == LW_BOMB ? "a bomb" : thing == LW_BLOCK ? "a block" : "a ship";
}

static bool read_free_cell(const struct lw_board *board, const json_t *name, int *cell,
                           struct why *why)
{
    if (!lw_cell_read(name, board->size, cell, why))
        return false;
    if (board->cells[*cell] != LW_EMPTY)
        return refuse(why, "%s already holds %s", square_name(lw_square(*cell)).text,
                      thing_name(board->cells[*cell]));
    return true;
}

static bool read_place(const struct lw_board *board, const json_t *entry, int *cell,
                       struct why *why)
{
    if (!json_object_get(entry, "at"))
        return refuse(why, "expected an object with \"at\"");
    return read_free_cell(board, json_object_get(entry, "at"), cell, why);
}

static bool read_ship(struct lw_board *board, const json_t *entry, size_t seat, struct why *why)
{
    int facing = text_index(json_text(entry, "facing"), facing_names, LW_FACINGS), cell;
    bool alive = true;

    if (!read_place(board, entry, &cell, why) ||
        !field_bool(entry, "alive", FIELD_OPTIONAL, &alive, why))
        return false;
    if (facing < 0)
        return refuse(why, "the ship on %s must be \"facing\" N, E, S or W",
                      square_name(lw_square(cell)).text);
    lw_put_ship(board, (int)seat, cell, facing);
    board->ships[seat].alive = alive;
    return true;
}

static bool read_mirror(struct lw_board *board, const json_t *entry, struct why *why)
{
    int tilt = lw_tilt_parse(json_text(entry, "tilt")), owner = LW_BLUE, cell;

    if (!read_place(board, entry, &cell, why))
        return false;
    struct square_name at = square_name(lw_square(cell));
    if (tilt < 0)
        return refuse(why, "the mirror on %s needs a \"tilt\" of slash or backslash", at.text);
    if (!field_int(entry, "owner", FIELD_OPTIONAL, 0, 1, &owner, why))
        return refuse(why, "the \"owner\" of the mirror on %s must be 0 (red), 1 (green) or null",
                      at.text);
    board->cells[cell] = lw_mirror(owner, tilt);
    return true;
}

static bool read_entry(struct lw_board *board, const json_t *entry, size_t index,
                       enum lw_thing kind, struct why *why)
{
    int cell;

    if (kind == LW_SHIP)
        return read_ship(board, entry, index, why);
    if (kind == LW_MIRROR)
        return read_mirror(board, entry, why);
    if (!read_free_cell(board, entry, &cell, why))
        return false;
    board->cells[cell] = kind;
    return true;
}

static bool read_list(struct lw_board *board, const json_t *grid, const char *key,
                      enum lw_thing kind, struct why *why)
{
    json_t *list = NULL;

    if (!field_array(grid, key, FIELD_OPTIONAL, &list, why))
        return false;
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_entry(board, json_array_get(list, i), i, kind, why))
            return refuse_in_entry(why, key, i);
    return true;
}

bool lw_board_read(const json_t *grid, const json_t *settings, struct lw_board *board,
                   struct why *why)
{
    int size = 0;

    if (!field_int(grid, "size", FIELD_REQUIRED, LW_SIZE_MIN, GRID_SIZE_MAX, &size, why))
        return false;
    if (json_array_size(json_object_get(grid, "ships")) != SEATS)
        return refuse_key(why, "ships", "must be a list of two: red, then green");
    lw_clear(board, size);
    board->start_energy = json_int(settings, "start_energy", 1);
    board->mirror_energy = json_int(settings, "mirror_energy", 0);
    return read_list(board, grid, "ships", LW_SHIP, why) &&
           read_list(board, grid, "mirrors", LW_MIRROR, why) &&
           read_list(board, grid, "bombs", LW_BOMB, why) &&
           read_list(board, grid, "blocks", LW_BLOCK, why);
}
