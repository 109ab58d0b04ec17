/* Laserwars in words and in ASCII. */
#include "client/app/laserwars/grid_file.h"
#include "client/app/words.h"
#include "common/games/laserwars/wire.h"

#include <stdlib.h>

static void tell_action(const struct telling *telling, FILE *out)
{
    const json_t *ships = json_object_get(json_object_get(telling->state, "view"), "ships");
    struct lw_move move;

    if (!lw_move_parse(json_text(telling->state, "action"), GRID_SIZE_MAX, &move, NULL))
        return;
    if (move.verb == LW_ROTATE) {
        tell_mover(telling, "turn", out);
        fprintf(out, "%s to face %s. ", move.way == LW_LEFT ? "left" : "right",
                words_compass(json_text(json_array_get(ships, telling->mover), "facing")));
        return;
    }
    struct square_name at = square_name(lw_square(move.cell));
    if (move.verb == LW_PLACE) {
        tell_mover(telling, "put", out);
        fprintf(out, "a %c mirror on %s. ", "/\\"[move.way], at.text);
    } else if (move.verb == LW_REMOVE) {
        tell_mover(telling, "remove", out);
        fprintf(out, "the mirror on %s. ", at.text);
    } else {
        tell_mover(telling, "step", out);
        fprintf(out, "to %s. ", at.text);
    }
}

static void tell_event(const struct telling *telling, const json_t *event, FILE *out)
{
    const json_t *bombs = json_object_get(event, "bombs");
    const char *bomb = json_string_value(json_array_get(bombs, 0));

    if (json_is(event, "event", "blast") && json_array_size(bombs) > 1) {
        fprintf(out, "%zu bombs explode in a chain. ", json_array_size(bombs));
    } else if (json_is(event, "event", "blast") && bomb) {
        fprintf(out, "The bomb on %s explodes. ", bomb);
    } else if (json_is(event, "event", "destroyed")) {
        tell_owner(telling, json_int(event, "seat", 0) == 1, true, out);
        fprintf(out, "ship is destroyed by the %s. ", json_text(event, "by"));
    } else if (json_is(event, "event", "spawn")) {
        fprintf(out, "A %s appears on %s. ", json_text(event, "kind"), json_text(event, "at"));
    }
}

static void tell(const struct telling *telling, FILE *out)
{
    const json_t *event;
    size_t i;

    tell_action(telling, out);
    json_array_foreach (json_object_get(telling->state, "events"), i, event)
        tell_event(telling, event, out);
}

/* For each cell, a bit for each seat's beam in each of the two directions. */
enum { ACROSS = 1, ALONG = 2, BITS_A_SEAT = 2 };

static void mark_beam(const struct lw_board *board, int seat, uint8_t lit[LW_CELLS])
{
    struct lw_beam beam = lw_beam_of(board, seat);

    for (int facing = beam.facing; lw_beam_advance(board, &beam); facing = beam.facing)
        lit[beam.cell] |= (abs(lw_forward[facing]) == 1 ? ACROSS : ALONG) << seat * BITS_A_SEAT;
}

static const char *beam_text(int lit)
{
    static const char *const texts[1 << SEATS * BITS_A_SEAT] = {
        " . ", [ACROSS] = "---", [ALONG] = " | ",
        [ACROSS << BITS_A_SEAT] = "===", [ALONG << BITS_A_SEAT] = " : "};

    return texts[lit] ? texts[lit] : " + ";
}

static void print_cell(const struct lw_board *board, int cell, int lit, FILE *out)
{
    int thing = board->cells[cell];

    for (int seat = 0; seat < SEATS; seat++) {
        const struct lw_ship *ship = &board->ships[seat];
        if (ship->cell == cell) {
            fprintf(out, "%c%c ", "RG"[seat], ship -> alive ? "^>v<"[ship->facing] : 'x');
            return;
        }
    }
    if (lw_is_mirror(thing))
        fprintf(out, "%c%c ", "rg "[lw_owner(thing)], "/\\"[lw_tilt(thing)]);
    else
        fputs(thing == LW_BOMB ? " * " : thing == LW_BLOCK ? " # " : beam_text(lit), out);
}

static void print_key(const struct transcript *stream, int you, FILE *out)
{
    for (int seat = 0; seat < SEATS; seat++) {
        const struct phrase name = words_name(stream, seat);
        fprintf(out, "%s: %s, ship %c, beam %s, mirrors %c/\n", seat == you ? "You" : name.text,
                lw_colours[seat], "RG"[seat], seat ? "=== :" : "--- |", "rg"[seat]);
    }
}

static void print_board(const struct transcript *stream, int ply, int you, FILE *out)
{
    json_auto_t *state = transcript_state(stream, ply);
    uint8_t lit[LW_CELLS] = {0};
    struct lw_board board;
    struct why why;

    if (!lw_board_read(json_object_get(state, "view"), stream->settings, &board, &why)) {
        fprintf(out, "The board cannot be shown: %s\n", why.text);
        return;
    }
    for (int seat = 0; seat < SEATS; seat++)
        mark_beam(&board, seat, lit);
    fputs("   ", out);
    for (int column = 0; column < board.size; column++)
        fprintf(out, "  %c", 'A' + column);
    for (int row = 0; row < board.size; row++) {
        fprintf(out, "\n%3d ", row + 1);
        for (int column = 0; column < board.size; column++) {
            int cell = lw_cell((struct square){column, row});
            print_cell(&board, cell, lit[cell], out);
        }
    }
    fputc('\n', out);
    print_key(stream, you, out);
}

const struct game_text laserwars_text = {
    .seat_names = {"red", "green"},
    .rules = "Each ship's laser is always on. Bring your beam onto the other ship to win, and keep "
             "out of theirs.\n"
             "A beam goes only a few squares, but each mirror that it meets turns it and gives it "
             "more reach. Any mirror does, whoever owns it. A block stops it, and so, harmlessly, "
             "does its own ship.\n"
             "On your turn, put a mirror on any empty square, remove one of your own, step to a "
             "neighbouring square (crushing a mirror or a bomb there), or turn a quarter.\n"
             "A beam sets off a bomb. The blast takes mirrors and ships within two steps, and sets "
             "off other bombs there. If it takes both ships, the match is drawn.\n",
    .actions = "mirror SQUARE TILT    for example: mirror F7 slash, or mirror F7 \\\n"
               "remove SQUARE         one of your own mirrors\n"
               "move SQUARE           one step, in any direction\n"
               "rotate left, rotate right\n"
               "On the board, * is a bomb, # a block, and + where beams meet.\n",
    .tell = tell,
    .print_board = print_board,
    .check_grid = lw_check_grid_file,
};
