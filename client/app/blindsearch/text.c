/* BlindSearch in words and in ASCII. */
#include "client/app/words.h"
#include "common/games/blindsearch/wire.h"

#include <ctype.h>

static const json_t *ship_in(const json_t *view, int seat, int ship)
{
    return json_array_get(json_array_get(json_object_get(view, "fleets"), seat), ship);
}

/* The ship of a seat that a view shows on a square, or -1. */
static int ship_on(const json_t *view, int seat, int square)
{
    struct square at;

    for (int ship = 0; ship < BS_SHIPS; ship++)
        if (square_parse(json_text(ship_in(view, seat, ship), "at"), BS_SIZE, &at, NULL) &&
            bs_index(at) == square)
            return ship;
    return -1;
}

static void tell_outcome(const struct telling *telling, struct bs_event report, FILE *out)
{
    int target = 1 - telling->mover, ship = ship_on(telling->view_before, target, report.square);

    if (report.outcome == BS_DESTROYED) {
        tell_owner(telling, target, false, out);
        fprintf(out, "%s is destroyed. ", bs_ship_names[report.ship]);
    } else if (report.outcome == BS_HIT && ship >= 0) {
        fputs("a hit on ", out);
        tell_owner(telling, target, false, out);
        fprintf(out, "%s (%d/%d). ", bs_ship_names[ship], bs_max_life[ship] - report.damage,
                bs_max_life[ship]);
    } else if (report.outcome == BS_HIT) {
        fprintf(out, "a hit, %d damage in all. ", report.damage);
    } else {
        fputs(report.outcome == BS_HIGH_WAVE ? "high wave. " : "no wave. ", out);
    }
}

/* The action, where the viewer has it, adds the square of a move and the ship of a shot. */
static void tell_report(const struct telling *telling, struct bs_event report, FILE *out)
{
    struct bs_move move;
    bool known = bs_move_parse(json_text(telling->state, "action"), &move, NULL);

    if (!report.power) {
        tell_owner(telling, telling->mover, true, out);
        fprintf(out, "%s moves %s%s%s. ", bs_ship_names[report.ship],
                words_compass(direction_names[report.direction]), known ? " to " : "",
                known ? square_name(bs_square(move.square)).text : "");
        return;
    }
    if (known) {
        tell_owner(telling, telling->mover, true, out);
        fprintf(out, "%s fires ", bs_ship_names[move.ship]);
    } else {
        tell_mover(telling, "fire", out);
    }
    fprintf(out, "at %s, power %d: ", square_name(bs_square(report.square)).text, report.power);
    tell_outcome(telling, report, out);
}

static void tell(const struct telling *telling, FILE *out)
{
    struct bs_event report;
    const json_t *event;
    size_t i;
    int seat;

    json_array_foreach (json_object_get(telling->state, "events"), i, event)
        if (bs_event_read(event, &report, &seat))
            tell_report(telling, report, out);
}

/* The near side's ships are in capitals. */
static char letter(const json_t *view, int seat, int square, bool near)
{
    int ship = ship_on(view, seat, square);

    return ship < 0 ? '\0' : near ? toupper(*bs_ship_names[ship]) : *bs_ship_names[ship];
}

static void print_sea(const json_t *view, int near, FILE *out)
{
    fputs("     A   B   C   D   E\n", out);
    for (int square = 0; square < BS_SQUARES; square++) {
        char own = letter(view, near, square, true), other = letter(view, 1 - near, square, false);
        if (square % BS_SIZE == 0)
            fprintf(out, "%3d", square / BS_SIZE + 1);
        fprintf(out, " %c%c ", own && other ? own : ' ', other ? other : own ? own : '.');
        if (square % BS_SIZE == BS_SIZE - 1)
            fputc('\n', out);
    }
}

static void print_fleet(const json_t *view, int seat, FILE *out)
{
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        const json_t *entry = ship_in(view, seat, ship);
        struct square at;
        fprintf(out, "%s%s ", ship ? ", " : "", bs_ship_names[ship]);
        if (square_parse(json_text(entry, "at"), BS_SIZE, &at, NULL))
            fprintf(out, "%s %d/%d", square_name(at).text, json_int(entry, "life", 0),
                    bs_max_life[ship]);
        else
            fputs(json_flag(entry, "afloat") ? "afloat" : "destroyed", out);
    }
    fputc('\n', out);
}

static void print_board(const struct transcript *stream, int ply, int you, FILE *out)
{
    json_auto_t *state = transcript_state(stream, ply);
    const json_t *view = json_object_get(state, "view");
    int near = you == NO_SEAT ? 0 : you;

    print_sea(view, near, out);
    for (int seat = near, count = 0; count < SEATS; seat = 1 - seat, count++) {
        const struct phrase name = words_name(stream, seat);
        fprintf(out, "%s (%s): ", seat == you ? "You" : name.text,
                seat == near ? "B C D" : "b c d");
        print_fleet(view, seat, out);
    }
}

static void print_sonar(const struct transcript *stream, int ply, int seat, FILE *out)
{
    json_auto_t *question = json_pack("{ss si}", "ask", "sonar", "seat", seat);
    json_auto_t *answer = transcript_query(stream, ply, question, NULL);
    const json_t *count;
    size_t i;

    json_array_foreach (json_object_get(answer, "any"), i, count)
        fprintf(out, "%s%s %3d%%", i % BS_SIZE ? "   " : "\n", square_name(bs_square((int)i)).text,
                (int)(100 * json_integer_value(count) / json_int(answer, "fleets", 1)));
    fputc('\n', out);
}

static void print_aids(const struct transcript *stream, int ply, int you, FILE *out)
{
    fputs("The sonar's chance of an enemy ship:", out);
    print_sonar(stream, ply, !you, out);
}

static void print_public(const struct transcript *stream, int ply, FILE *out)
{
    for (int seat = 0; seat < SEATS; seat++) {
        fprintf(out, "Sonar on %s:", words_name(stream, seat).text);
        print_sonar(stream, ply, seat, out);
    }
}

const struct game_text blindsearch_text = {
    .seat_names = {"first", "second"},
    .rules = "Each side hides three ships on a sea of 5 by 5: a battleship (life 6, power 3), a "
             "cruiser (5, 2) and a destroyer (4, 1). Destroy all three of the enemy's to win.\n"
             "On your turn one ship either moves to a neighbouring square, or fires at its own "
             "square or a neighbouring one, with any power up to its own. Enemies may share a "
             "square without knowing it.\n"
             "The enemy hears which ship moved and in what direction, but not where it is; and "
             "where a shot fell and its power, but not which ship fired. So every shot tells them "
             "that you are near.\n"
             "Both hear what a shot did: a hit, with that ship's damage so far; a ship destroyed; "
             "a high wave, if an enemy is on one of the eight squares around; or no wave.\n",
    .actions = "move SHIP SQUARE          for example: move cruiser B2\n"
               "fire SHIP SQUARE POWER    for example: fire battleship C2 3\n",
    .tell = tell,
    .print_board = print_board,
    .print_aids = print_aids,
    .print_public = print_public,
};
