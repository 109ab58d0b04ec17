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

static bool read_board(const struct transcript *stream, int ply, struct lw_board *board,
                       struct why *why)
{
    json_auto_t *state = transcript_state(stream, ply);

    return lw_board_read(json_object_get(state, "view"), stream->settings, board, why);
}

/* "the mirror on E4", "the mirrors on E4, E2, B2", "9 mirrors", or empty for none. */
static struct phrase mirrors_in_beam(const struct lw_board *board, int seat)
{
    enum { NAMED_MAX = 4 };
    struct phrase list = {""};
    int count = 0;

    for (struct lw_beam beam = lw_beam_of(board, seat); lw_beam_advance(board, &beam);)
        if (lw_is_mirror(board->cells[beam.cell]) && ++count <= NAMED_MAX)
            list = text_format("%s%s%s", list.text, count > 1 ? ", " : "",
                               square_name(lw_square(beam.cell)).text);
    if (count > NAMED_MAX)
        return text_count(count, "mirror");
    return count ? text_format("the mirror%s on %s", count > 1 ? "s" : "", list.text) : list;
}

static struct phrase tell_loss(const struct transcript *stream, int loser, int you)
{
    const char *name = loser == you ? NULL : lw_colours[loser], *bomb = NULL;
    const json_t *event;
    struct lw_board board;
    size_t i;

    json_array_foreach (json_object_get(stream->newest, "events"), i, event) {
        if (!bomb)
            bomb = json_string_value(json_array_get(json_object_get(event, "bombs"), 0));
        if (json_int(event, "seat", NO_SEAT) == loser && json_is(event, "by", "blast"))
            return wording("loss.blast", name, bomb);
    }
    if (!read_board(stream, stream->state_count - 1, &board, NULL))
        return (struct phrase){""};
    const struct phrase mirrors = mirrors_in_beam(&board, 1 - loser);
    return wording(*mirrors.text ? "loss.mirrors" : "loss.beam", name, mirrors.text);
}

static void change_sides(struct lw_board *board)
{
    const struct lw_ship red = board->ships[0];

    board->ships[0] = board->ships[1];
    board->ships[1] = red;
    for (uint8_t *thing = board->cells; thing < board->cells + LW_CELLS; thing++)
        if (lw_is_mirror(*thing) && lw_owner(*thing) != LW_BLUE)
            *thing = lw_mirror(1 - lw_owner(*thing), lw_tilt(*thing));
}

static json_t *grid_of_ply(const struct transcript *stream, int ply)
{
    struct lw_board board;

    if (!read_board(stream, ply, &board, NULL))
        return NULL;
    if (ply % SEATS)
        change_sides(&board);
    return lw_grid(&board);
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

static void print_legend(const struct transcript *stream, int you, FILE *out)
{
    for (int seat = 0; seat < SEATS; seat++) {
        const struct phrase name = words_name(stream, seat);
        fprintf(out, "%s: %s, ship %c, beam %s, mirrors %c/\n", seat == you ? "You" : name.text,
                lw_colours[seat], "RG"[seat], seat ? "=== :" : "--- |", "rg"[seat]);
    }
}

static void print_board(const struct transcript *stream, int ply, int you, FILE *out)
{
    uint8_t lit[LW_CELLS] = {0};
    struct lw_board board;
    struct why why;

    if (!read_board(stream, ply, &board, &why)) {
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
    print_legend(stream, you, out);
}

static void print_aids(const struct transcript *stream, int ply, int you, FILE *out)
{
    static const char *const facings[LW_FACINGS] = {"north", "east", "south", "west"};
    json_auto_t *question = json_pack("{ss si}", "ask", "threats", "seat", you);
    json_auto_t *answer = transcript_query(stream, ply, question, NULL);

    for (int facing = 0; facing < LW_FACINGS; facing++) {
        const json_t *path = json_array_get(json_object_get(answer, "paths"), facing), *square;
        size_t i;
        fprintf(out, "Your path %s:%s", facings[facing], json_array_size(path) ? "" : " none");
        json_array_foreach (path, i, square)
            fprintf(out, " %s", json_string_value(square));
        fputc('\n', out);
    }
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
    .print_aids = print_aids,
    .tell_loss = tell_loss,
    .grid_of_ply = grid_of_ply,
    .check_grid = lw_check_grid_file,
};
