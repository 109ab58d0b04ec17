#include "common/games/blindsearch/rules.h"

enum { WHOLE_SEA = (1 << BS_SQUARES) - 1, WEST_COLUMN = 0x108421, EAST_COLUMN = WEST_COLUMN << 4 };

const char *const bs_ship_names[BS_SHIPS] = {"battleship", "cruiser", "destroyer"};
const int bs_max_life[BS_SHIPS] = {6, 5, 4};
const int bs_power[BS_SHIPS] = {3, 2, 1};

bs_squares bs_shift(bs_squares squares, enum direction direction)
{
    struct square step = square_step((struct square){0, 0}, direction);

    if (step.column > 0)
        squares = (squares & ~(bs_squares)EAST_COLUMN) << 1;
    if (step.column < 0)
        squares = (squares & ~(bs_squares)WEST_COLUMN) >> 1;
    if (step.row)
        squares = step.row > 0 ? squares << BS_SIZE : squares >> BS_SIZE;
    return squares & WHOLE_SEA;
}

struct bs_fleet bs_random_fleet(struct rng *rng)
{
    struct bs_fleet fleet = {0};

    for (int ship = 0; ship < BS_SHIPS; ship++) {
        do
            fleet.at[ship] = (int8_t)rng_below(rng, BS_SQUARES);
        while (bs_occupied(&fleet) & bs_bit(fleet.at[ship]));
        fleet.life[ship] = (int8_t)bs_max_life[ship];
    }
    return fleet;
}

static bs_squares targets(const struct bs_fleet *own, int ship, int power)
{
    if (own->life[ship] <= 0 || power > bs_power[ship])
        return 0;
    return bs_around(own->at[ship]) & ~(power ? 0 : bs_occupied(own));
}

int bs_legal_moves(const struct bs_fleet *own, struct bs_move moves[BS_MOVES_MAX])
{
    int count = 0;

    for (int ship = 0; ship < BS_SHIPS; ship++)
        for (int power = 0; power <= bs_power[ship]; power++)
            for (bs_squares left = targets(own, ship, power); left; left &= left - 1)
                moves[count++] = (struct bs_move){ship, __builtin_ctz(left), power};
    return count;
}

bool bs_check_move(const struct bs_fleet *own, struct bs_move move, struct why *why)
{
    if (targets(own, move.ship, move.power) & bs_bit(move.square))
        return true;

    const char *name = bs_ship_names[move.ship];
    struct square_name from = square_name(bs_square(own->at[move.ship]));
    struct square_name to = square_name(bs_square(move.square));
    if (own->life[move.ship] <= 0)
        return refuse(why, "your %s has been destroyed", name);
    if (move.power > bs_power[move.ship])
        return refuse(why, "the %s's power is at most %d", name, bs_power[move.ship]);
    if (!(bs_around(own->at[move.ship]) & bs_bit(move.square)))
        return refuse(why, "the %s on %s cannot reach %s", name, from.text, to.text);
    if (own->at[move.ship] == move.square)
        return refuse(why, "the %s is on %s already", name, to.text);
    return refuse(why, "another of your ships is on %s", to.text);
}

struct bs_event bs_fire_at(struct bs_fleet *target, int square, int power)
{
    struct bs_event event = {.power = power, .square = square};

    for (int ship = 0; ship < BS_SHIPS; ship++) {
        if (target->life[ship] <= 0 || target->at[ship] != square)
            continue;
        if (target->life[ship] > power) {
            target->life[ship] -= power;
            event.outcome = BS_HIT;
            event.damage = bs_max_life[ship] - target->life[ship];
        } else {
            target->life[ship] = 0;
            event.outcome = BS_DESTROYED;
            event.ship = ship;
        }
        return event;
    }
    event.outcome = bs_occupied(target) & bs_around(square) ? BS_HIGH_WAVE : BS_NO_WAVE;
    return event;
}

struct bs_event bs_play(struct bs_state *state, int seat, struct bs_move move)
{
    if (move.power)
        return bs_fire_at(&state->fleets[1 - seat], move.square, move.power);

    int8_t *at = &state->fleets[seat].at[move.ship];
    int direction = square_direction(bs_square(*at), bs_square(move.square));
    *at = move.square;
    return (struct bs_event){.ship = move.ship, .direction = direction};
}

enum result bs_result(const struct bs_state *state)
{
    for (int seat = 0; seat < SEATS; seat++)
        if (!bs_occupied(&state->fleets[1 - seat]))
            return (enum result)seat;
    return RESULT_NONE;
}

enum result bs_more_life(const struct bs_state *state)
{
    int lead = 0;

    for (int ship = 0; ship < BS_SHIPS; ship++)
        lead += state->fleets[0].life[ship] - state->fleets[1].life[ship];
    return lead > 0 ? RESULT_SEAT_0 : lead < 0 ? RESULT_SEAT_1 : RESULT_DRAW;
}
