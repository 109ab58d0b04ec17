#include "client/bot/laserwars/features.h"

#include "common/fatal.h"

#include <stdlib.h>
#include <string.h>

enum { LENGTH_MAX = 40, LINE_ENERGY = 5 };

/* One ship as the attacker of the other. Directions are the attacker's, flipped if need be so that
 * the target is on the side that `aside` leads to. */
struct attack {
    const struct lw_board *board;
    int seat, target;
    int ahead, aside;

    /* Where its beam could be after one move: roughly 1 + the energy left there, or 0. */
    uint8_t reach[LW_CELLS];
    int reach_size, beam_length, beam_bends;
};

/* Writes the facts. They come in one-hot groups: exactly one fact of each group holds. */
struct fact_writer {
    struct lw_facts *facts;
    int count, group_start;
};

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

static inline void note(struct fact_writer *writer, int value, int group_size)
{
    writer->facts->list[writer->count++] = writer->group_start + clamp(value, 0, group_size - 1);
    writer->group_start += group_size;
}

/* The search's hottest loop, so it skips over empty cells without lw_beam_advance(). The length is
 * capped, since a ring of mirrors would never end the beam. Returns the number of cells entered. */
static inline int mark_reach(const struct lw_board *board, uint8_t *restrict reach,
                             struct lw_beam beam)
{
    int length = 0;

    for (;;) {
        int step = lw_forward[beam.facing], energy = beam.energy;
        for (; beam.energy > 0 && board->cells[beam.cell + step] == LW_EMPTY; beam.energy--)
            reach[beam.cell += step] = beam.energy;
        length += energy - beam.energy;
        if (!lw_beam_advance(board, &beam) || length > LENGTH_MAX)
            return length;
        reach[beam.cell] = 1;
        length++;
    }
}

static void find_reach(struct attack *attack)
{
    const struct lw_board *board = attack->board;
    const struct lw_beam start = lw_beam_of(board, attack->seat);
    struct lw_beam beam = start;
    uint8_t *reach = attack->reach;
    int size = 0, length = 0, bends = 0, gain = board->mirror_energy;

    memset(reach, 0, sizeof attack->reach);
    for (int turn = LW_LEFT; turn <= LW_RIGHT; turn++)
        size +=
            mark_reach(board, reach,
                       (struct lw_beam){start.cell, lw_turned(start.facing, turn), start.energy});
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int to = start.cell + lw_neighbours[direction];
        if (lw_can_step_on(board->cells[to]))
            size += mark_reach(board, reach, (struct lw_beam){to, start.facing, start.energy});
    }
    for (int facing = beam.facing; lw_beam_advance(board, &beam); facing = beam.facing, length++) {
        int thing = board->cells[beam.cell];
        reach[beam.cell] = 1 + beam.energy;
        bends += lw_is_mirror(thing);
        for (int tilt = 0; thing == LW_EMPTY && tilt < LW_TILTS; tilt++)
            size += mark_reach(
                board, reach,
                (struct lw_beam){beam.cell, lw_reflect(facing, tilt), beam.energy + gain});
        if (lw_is_mirror(thing) && lw_owner(thing) == attack->seat)
            size +=
                mark_reach(board, reach, (struct lw_beam){beam.cell, facing, beam.energy - gain});
    }
    attack->reach_size = size + length;
    attack->beam_length = length;
    attack->beam_bends = bends;
}

static int steps_along(int from, int to, int step)
{
    struct square a = lw_square(from), b = lw_square(to);
    int steps = abs(step) == 1 ? b.column - a.column : b.row - a.row;

    return step > 0 ? steps : -steps;
}

static void note_bearing(struct fact_writer *writer, struct attack *attack)
{
    const struct lw_ship *ship = &attack->board->ships[attack->seat];
    int other_ahead = lw_forward[attack->board->ships[1 - attack->seat].facing];

    attack->ahead = lw_forward[ship->facing];
    attack->aside = lw_forward[lw_turned(ship->facing, LW_RIGHT)];
    if (steps_along(ship->cell, attack->target, attack->aside) < 0)
        attack->aside = -attack->aside;

    int ahead = steps_along(ship->cell, attack->target, attack->ahead);
    int aside = steps_along(ship->cell, attack->target, attack->aside);
    note(writer, (clamp(ahead, -5, 8) + 5) * 8 + clamp(aside, 0, 7), 14 * 8);
    note(writer, (abs(ahead) + aside) / 2, 12);
    note(writer,
         2 * (abs(other_ahead) == abs(attack->ahead)) +
             (other_ahead == attack->ahead || other_ahead == attack->aside),
         4);
}

static void note_neighbours(struct fact_writer *writer, const struct attack *attack)
{
    int safe = 0;

    for (int ahead = -1; ahead <= 1; ahead++) {
        for (int aside = -1; aside <= 1; aside += ahead ? 1 : 2) {
            int cell = attack->target + ahead * attack->ahead + aside * attack->aside;
            int thing = attack->board->cells[cell];
            bool open = lw_can_step_on(thing), reached = attack->reach[cell];
            note(writer, 2 * lw_is_mirror(thing) + reached + 4 * !open, 5);
            safe += open & !reached;
        }
    }
    note(writer, safe, DIRECTIONS + 1);
}

/* Counts the safe cells and bombs within two steps of the target, and its distance from the edges.
 */
static void note_room(struct fact_writer *writer, const struct attack *attack)
{
    struct square at = lw_square(attack->target);
    int last = attack->board->size - 1, safe = 0, bombs = 0;

    for (int row = clamp(at.row - 2, 0, last); row <= clamp(at.row + 2, 0, last); row++) {
        int cell = lw_cell((struct square){clamp(at.column - 2, 0, last), row});
        for (int end = lw_cell((struct square){clamp(at.column + 2, 0, last), row}); cell <= end;
             cell++) {
            safe += !attack->reach[cell] & (attack->board->cells[cell] != LW_BLOCK);
            bombs += attack->board->cells[cell] == LW_BOMB;
        }
    }
    note(writer, safe, 26);
    note(writer, bombs, 3);

    int across = clamp(at.column < last - at.column ? at.column : last - at.column, 0, 4);
    int down = clamp(at.row < last - at.row ? at.row : last - at.row, 0, 4);
    note(writer, abs(attack->ahead) == 1 ? across * 5 + down : down * 5 + across, 25);
}

/* Follows the lines out of the target, and counts the energy that a beam would need on them. */
static void note_lines(struct fact_writer *writer, const struct attack *attack,
                       struct lw_crossings *crossings)
{
    const struct lw_board *board = attack->board;
    int length = 0, count = 0;

    for (int out = 0; out < LW_FACINGS; out++) {
        for (struct lw_beam line = {attack->target, out, LINE_ENERGY};
             lw_beam_advance(board, &line); length++) {
            int need = LINE_ENERGY - line.energy - board->mirror_energy;
            crossings->cells[count] = line.cell;
            count += (attack->reach[line.cell] > (need > 0 ? need : 0)) &
                     (board->cells[line.cell] == LW_EMPTY) & (count < LW_CROSSINGS_MAX);
        }
    }
    crossings->count = count;
    note(writer, count, LW_CROSSINGS_MAX + 1);
    note(writer, length / 4, 10);
}

/* The first thing in front of the attacker: how near, and can it be taken away? */
static void note_front(struct fact_writer *writer, const struct attack *attack)
{
    const uint8_t *cell = &attack->board->cells[attack->board->ships[attack->seat].cell];
    int gap = 0;

    for (cell += attack->ahead; *cell == LW_EMPTY && gap < 4; cell += attack->ahead)
        gap++;
    if (!lw_is_mirror(*cell)) {
        note(writer, gap * 5, 25);
        return;
    }
    int onward = lw_reflect(attack->board->ships[attack->seat].facing, lw_tilt(*cell));
    note(writer,
         gap * 5 + 1 + 2 * (lw_owner(*cell) == attack->seat) +
             (lw_forward[onward] == attack->aside),
         25);
}

static void note_attack(struct fact_writer *writer, const struct lw_board *board, int seat,
                        struct lw_crossings *crossings)
{
    struct attack attack;

    attack.board = board;
    attack.seat = seat;
    attack.target = board->ships[1 - seat].cell;
    find_reach(&attack);
    note_bearing(writer, &attack);
    note_neighbours(writer, &attack);
    note_room(writer, &attack);
    note_lines(writer, &attack, crossings);
    note_front(writer, &attack);
    note(writer, attack.reach_size / 10, 16);
    note(writer, attack.beam_length / 2, 12);
    note(writer, attack.beam_bends, 5);
}

void lw_list_facts(const struct lw_position *position, struct lw_facts *facts,
                   struct lw_crossings crossings[SEATS])
{
    const struct lw_board *board = &position->board;
    struct fact_writer writer = {facts};

    note_attack(&writer, board, position->mover, &crossings[position->mover]);
    note_attack(&writer, board, 1 - position->mover, &crossings[1 - position->mover]);
    note(&writer, board->start_energy - 1, 8);
    note(&writer, board->mirror_energy, 6);
    note(&writer, (board->size - LW_SIZE_MIN) / 3, 4);
    note(&writer, position->has_bombs, 2);
    if (writer.count != LW_FACTS_TRUE || writer.group_start != LW_FACTS)
        fatal("the facts of a position do not fit the network");
}
