#include "tests/unit/bot/blindsearch_brute.h"

#include "common/games/blindsearch/wire.h"

#include <string.h>

/* Brings the fleet up to date. False if it could not have had a part in the event. */
static bool fits(struct bs_fleet *fleet, bool its_own, struct bs_event event)
{
    if (!its_own) {
        struct bs_event told = event.power ? bs_fire_at(fleet, event.square, event.power) : event;
        return memcmp(&told, &event, sizeof event) == 0;
    }
    for (int ship = 0; event.power && ship < BS_SHIPS; ship++)
        if (bs_check_move(fleet, (struct bs_move){ship, event.square, event.power}, NULL))
            return true;

    struct square to = square_step(bs_square(fleet->at[event.ship]), event.direction);
    if (event.power || !square_on_grid(to, BS_SIZE) ||
        !bs_check_move(fleet, (struct bs_move){event.ship, bs_index(to)}, NULL))
        return false;
    fleet->at[event.ship] = bs_index(to);
    return true;
}

void possible_fleets(struct possible *possible, int seat, const json_t *events)
{
    possible->count = 0;
    for (int i = 0; i < BS_SQUARES * BS_SQUARES * BS_SQUARES; i++) {
        struct bs_fleet fleet = {
            {i % BS_SQUARES, i / BS_SQUARES % BS_SQUARES, i / BS_SQUARES / BS_SQUARES}, {6, 5, 4}};
        if (__builtin_popcount(bs_occupied(&fleet)) == BS_SHIPS)
            possible->fleets[possible->count++] = fleet;
    }
    for (size_t i = 0; i < json_array_size(events); i++) {
        struct bs_event event;
        int mover, kept = 0;
        if (!bs_event_read(json_array_get(events, i), &event, &mover))
            continue;
        for (int j = 0; j < possible->count; j++)
            if (fits(&possible->fleets[j], mover == seat, event))
                possible->fleets[kept++] = possible->fleets[j];
        possible->count = kept;
    }
}

int fleets_on(const struct possible *possible, bs_squares squares)
{
    int count = 0;

    for (int i = 0; i < possible->count; i++)
        count += (bs_occupied(&possible->fleets[i]) & squares) != 0;
    return count;
}
