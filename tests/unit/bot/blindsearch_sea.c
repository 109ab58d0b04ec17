#include "tests/unit/unit.h"

#include "common/games/blindsearch/wire.h"
#include "common/memory.h"
#include "tests/unit/bot/blindsearch_sea.h"

struct sea *sea_new(void)
{
    struct sea *sea = xcalloc(1, sizeof *sea);

    bs_model_load(&sea->model, NULL, NULL);
    return sea;
}

void sea_start(struct sea *sea, const char *first, const char *second, uint64_t seed)
{
    struct rng rng = rng_seeded(seed);

    bs_public_start(&sea->known, 200);
    sea->turn = 0;
    for (int seat = 0; seat < SEATS; seat++) {
        sea->state.fleets[seat] = bs_random_fleet(&rng);
        bs_player_start(&sea->players[seat], bs_level_named(seat ? second : first),
                        &sea->model.parts, seat, rng_next(&rng));
    }
}

void sea_reveal(struct sea *sea, int seat, const char *fleet)
{
    struct bs_fleet *own = &sea->state.fleets[seat];
    struct bs_belief *belief = &sea->known.beliefs[seat];

    *own = (struct bs_fleet){0};
    *belief = (struct bs_belief){.layer_count = 1};
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        belief->afloat[ship] = fleet[0] != '-';
        if (belief->afloat[ship]) {
            own->at[ship] = bs_index((struct square){fleet[0] - 'A', fleet[1] - '1'});
            own->life[ship] = belief->layers[0].life[ship] = fleet[2] - '0';
        }
        fleet += strcspn(fleet, " ");
        fleet += strspn(fleet, " ");
    }
    belief->layers[0].destroyer[own->at[BS_BATTLESHIP]][own->at[BS_CRUISER]] =
        bs_bit(own->at[BS_DESTROYER]);
}

struct bs_position sea_position(const struct sea *sea, int seat)
{
    return bs_player_position(&sea->players[seat], &sea->known, sea->state.fleets[seat]);
}

struct bs_rated_move sea_choose(struct sea *sea, int effort)
{
    struct bs_position position = sea_position(sea, sea->turn);
    struct budget budget = budget_of_effort(effort);

    return bs_player_choose(&sea->players[sea->turn], &position, &budget);
}

void sea_play(struct sea *sea, struct bs_move move)
{
    struct why why;

    if (!bs_check_move(&sea->state.fleets[sea->turn], move, &why))
        fail_msg("%s: %s", bs_move_text(move).text, why.text);
    struct bs_event report = bs_play(&sea->state, sea->turn, move);
    bs_player_observe(&sea->players[0], &sea->known, sea->turn, report);
    bs_player_observe(&sea->players[1], &sea->known, sea->turn, report);
    bs_public_learn(&sea->known, sea->turn, report);
    sea->turn = 1 - sea->turn;
}

void sea_act(struct sea *sea, const char *action)
{
    struct bs_move move;
    struct why why;

    assert_true(bs_move_parse(action, &move, &why));
    sea_play(sea, move);
}

bool sea_is_over(const struct sea *sea)
{
    return bs_result(&sea->state) != RESULT_NONE || sea->known.moves_left == 0;
}
