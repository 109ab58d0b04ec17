#include "client/bot/blindsearch/greedy.h"

void bs_choice_offer(struct bs_choice *choice, struct bs_move move, float score)
{
    if (choice->equals == 0 || score > choice->score) {
        choice->score = score;
        choice->move = move;
        choice->equals = 1;
    } else if (score == choice->score && choice->rng &&
               rng_below(choice->rng, ++choice->equals) == 0) {
        choice->move = move;
    }
}

struct bs_damage bs_expected_damage(const struct bs_position *position)
{
    struct bs_fleet fleets[BS_FLEETS_MAX];
    int count = bs_belief_list(&position->known->beliefs[1 - position->seat], fleets);
    struct bs_damage damage = {0};

    for (int power = 1; power <= bs_power[BS_BATTLESHIP]; power++) {
        for (int i = 0; i < count; i++)
            for (int ship = 0; ship < BS_SHIPS; ship++)
                damage.of[power][fleets[i].at[ship]] +=
                    fleets[i].life[ship] < power ? fleets[i].life[ship] : power;
        for (int square = 0; square < BS_SQUARES; square++)
            damage.of[power][square] /= count;
    }
    return damage;
}

struct bs_move bs_random_move(const struct bs_fleet *own, struct rng *rng)
{
    struct bs_move moves[BS_MOVES_MAX];

    return moves[rng_below(rng, bs_legal_moves(own, moves))];
}

/* Scores a sailing move by the best shot that it leads to, divided by four for each step that is
 * still needed to get in range. */
static float promise(const struct bs_damage *damage, struct bs_move move)
{
    float best = 0;

    for (int square = 0; square < BS_SQUARES; square++) {
        int distance = bs_distance(move.square, square);
        float value = damage->of[bs_power[move.ship]][square] / (1 << 2 * (distance + !distance));
        if (value > best)
            best = value;
    }
    return best;
}

struct bs_move bs_greedy_move(const struct bs_position *position, struct rng *rng)
{
    struct bs_damage damage = bs_expected_damage(position);
    struct bs_move moves[BS_MOVES_MAX];
    int count = bs_legal_moves(&position->own, moves);
    struct bs_choice shot = {.rng = rng}, approach = {.rng = rng};

    for (int i = 0; i < count; i++) {
        struct bs_move move = moves[i];
        if (move.power == bs_power[move.ship])
            bs_choice_offer(&shot, move, damage.of[move.power][move.square]);
        else if (!move.power)
            bs_choice_offer(&approach, move, promise(&damage, move));
    }
    return shot.score > 0 ? shot.move : approach.move;
}
