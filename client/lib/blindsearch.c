/* BlindSearch in numbers. An observation is made from the seat's own fleet and the events alone. */
#include "client/lib/internal.h"
#include "common/games/blindsearch/belief.h"
#include "common/games/blindsearch/wire.h"

/* The first four have a plane for each ship. */
enum plane {
    OWN_LIFE = 0,
    ENEMY_CHANCE = OWN_LIFE + BS_SHIPS,
    ENEMY_LIFE = ENEMY_CHANCE + BS_SHIPS,
    OWN_CHANCE = ENEMY_LIFE + BS_SHIPS,
    MOVES_LEFT = OWN_CHANCE + BS_SHIPS,
    PLANES,
};

struct notes {
    struct bs_belief beliefs[SEATS];
    int ply; /* up to which they have followed the events */
};

/* Each ship has a block of squares for sailing, and then one for each power. */
static int first_block(int ship)
{
    return ship == 0 ? 0 : first_block(ship - 1) + 1 + bs_power[ship - 1];
}

static highwave_spaces spaces(const void *state)
{
    (void)state;
    return (highwave_spaces){first_block(BS_SHIPS) * BS_SQUARES, BS_SIZE, BS_SIZE, PLANES};
}

static struct action action(const void *state, int number)
{
    int block = number / BS_SQUARES, ship = 0;

    (void)state;
    while (ship < BS_SHIPS - 1 && block >= first_block(ship + 1))
        ship++;
    return bs_move_text((struct bs_move){ship, number % BS_SQUARES, block - first_block(ship)});
}

static void mask(const void *state, int seat, int8_t *allowed)
{
    struct bs_move moves[BS_MOVES_MAX];
    int count = bs_legal_moves(&((const struct bs_state *)state)->fleets[seat], moves);

    for (int i = 0; i < count; i++)
        allowed[(first_block(moves[i].ship) + moves[i].power) * BS_SQUARES + moves[i].square] = 1;
}

static const struct notes *notes_of(highwave_match *match)
{
    struct notes *notes = match->notes;

    if (!notes) {
        notes = match->notes = xcalloc(1, sizeof *notes);
        for (int seat = 0; seat < SEATS; seat++)
            bs_belief_start(&notes->beliefs[seat]);
    }
    for (; notes->ply < match->last; notes->ply++)
        for (int seat = 0; seat < SEATS; seat++)
            bs_belief_follow(&notes->beliefs[seat], seat, match->plies[notes->ply + 1].events);
    return notes;
}

/* For each ship and square: the share of the fleets that have it there, and if `lives` is given,
 * its mean life in those. */
static void chart(const struct bs_belief *belief, float *chances, float *lives)
{
    struct bs_fleet fleets[BS_FLEETS_MAX];
    int count = bs_belief_list(belief, fleets);

    for (int ship = 0; ship < BS_SHIPS; ship++) {
        int there[BS_SQUARES] = {0}, life[BS_SQUARES] = {0};
        for (int i = 0; i < count && belief->afloat[ship]; i++) {
            there[fleets[i].at[ship]]++;
            life[fleets[i].at[ship]] += fleets[i].life[ship];
        }
        for (int square = 0; square < BS_SQUARES; square++) {
            if (!there[square])
                continue;
            chances[square * PLANES + ship] = (float)there[square] / (float)count;
            if (lives)
                lives[square * PLANES + ship] =
                    (float)life[square] / (float)(there[square] * bs_max_life[ship]);
        }
    }
}

static void observe(highwave_match *match, int seat, float *values)
{
    const struct bs_fleet *own = &((const struct bs_state *)match->referee->state)->fleets[seat];
    const struct notes *notes = notes_of(match);

    for (int ship = 0; ship < BS_SHIPS; ship++)
        if (own->life[ship] > 0)
            values[own->at[ship] * PLANES + OWN_LIFE + ship] =
                (float)own->life[ship] / (float)bs_max_life[ship];
    chart(&notes->beliefs[1 - seat], values + ENEMY_CHANCE, values + ENEMY_LIFE);
    chart(&notes->beliefs[seat], values + OWN_CHANCE, NULL);
    for (int square = 0; square < BS_SQUARES; square++)
        values[square * PLANES + MOVES_LEFT] = share_of_moves_left(match->referee);
}

const struct encoding blindsearch_encoding = {spaces, action, mask, observe};
