/* Trains the Laserwars network from random weights by self-play. Each round plays some matches with
 * the search, and then fits the network to the search's scores for their positions. Budgets are
 * counted and randomness is seeded, so a run can be repeated. */
#include "client/bot/laserwars/fixed_depth.h"
#include "client/bot/laserwars/search.h"
#include "client/bot/laserwars/threats.h"
#include "common/games/laserwars/chance.h"
#include "common/memory.h"
#include "common/os/command_line.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 50,
    EXAMPLES_PER_ROUND = 10000,
    EXAMPLES_KEPT = 500000,
    STEPS_PER_ROUND = 200000,
    MATCH_MOVES_MAX = 160,
    EFFORT_FIRST = 60,
    EFFORT_LAST = 200,
    STRAY_PERCENT = 10,
    UNUSUAL_GRID_PERCENT = 25,
};

static const float RATE_FIRST = 0.003F, RATE_LAST = 0.0001F;
static const float LAMBDA = 0.7F; /* the share of a target that comes from later moves */

struct lw_example {
    struct lw_facts facts;
    float target;
};

struct trainer {
    struct rng rng;
    float rows[LW_FACTS][LW_HIDDEN];
    struct lw_network network; /* the same, rounded */
    long example_count, uses[LW_FACTS];
    float paces[LW_FACTS]; /* learning rate factors, higher for rarer facts */
    struct lw_example examples[EXAMPLES_KEPT];
};

/* One move of a match. */
struct played_move {
    struct lw_facts facts;
    float chance; /* for the mover, by the search */
    bool quiet, strayed;
};

static struct lw_board random_board(struct rng *rng)
{
    struct lw_board board;

    for (;;) {
        bool usual = rng_below(rng, 100) >= UNUSUAL_GRID_PERCENT;
        int size = usual ? 11 : 7 + rng_below(rng, 11), some = size * size / 12;
        int mirrors = usual ? 8 : rng_below(rng, 2 * some);
        int bombs = usual || rng_below(rng, 2) ? 0 : rng_below(rng, some);
        int blocks = usual || rng_below(rng, 2) ? 0 : rng_below(rng, 2 * some);
        int start_energy = usual || rng_below(rng, 2) ? 4 : 2 + rng_below(rng, 8);
        int mirror_energy = usual || rng_below(rng, 2) ? 3 : rng_below(rng, 7);
        json_auto_t *settings = json_pack("{si si si si si si}", "size", size, "mirrors", mirrors,
                                          "bombs", bombs, "blocks", blocks, "start_energy",
                                          start_energy, "mirror_energy", mirror_energy);
        if (lw_random_board(&board, settings, rng, NULL))
            return board;
    }
}

/* Some moves come from the fixed-depth player, so that the examples include positions that the
 * search would not reach by itself. */
static struct lw_move take_turn(struct trainer *trainer, struct lw_search *search,
                                struct lw_position *position, int effort, struct played_move *turn)
{
    struct budget budget = budget_of_effort(effort);
    struct lw_scored_move best = lw_search_run(search, position, INT16_MAX, &budget);
    struct lw_crossings crossings[SEATS];
    struct lw_move win;

    turn->chance = (float)lw_chance_of(best.score);
    turn->quiet = !lw_find_win(position, 0, &win) && !lw_find_win(position, 1, &win);
    turn->strayed = rng_below(&trainer->rng, 100) < STRAY_PERCENT;
    if (turn->quiet)
        lw_list_facts(position, &turn->facts, crossings);
    return turn->strayed ? lw_fixed_depth_move(position, 2, &budget, &trainer->rng) : best.move;
}

static void keep_examples(struct trainer *trainer, const struct played_move *turns, int count)
{
    float target = turns[count - 1].chance;

    for (const struct played_move *turn = turns + count; turn-- > turns; target = 1 - target) {
        target = turn->strayed ? turn->chance : LAMBDA * target + (1 - LAMBDA) * turn->chance;
        if (!turn->quiet)
            continue;
        trainer->examples[trainer->example_count++ % EXAMPLES_KEPT] =
            (struct lw_example){turn->facts, target};
        for (int i = 0; i < LW_FACTS_TRUE; i++)
            trainer->uses[turn->facts.list[i]]++;
    }
}

static void play_match(struct trainer *trainer, int effort)
{
    struct lw_board board = random_board(&trainer->rng);
    struct lw_position position = lw_position_of(&board, 0), next;
    struct lw_search *searches[SEATS];
    struct played_move turns[MATCH_MOVES_MAX];
    int count = 0;

    for (int seat = 0; seat < SEATS; seat++)
        searches[seat] = lw_search_new(&trainer->network, rng_next(&trainer->rng));
    for (enum result result = RESULT_NONE; result == RESULT_NONE && count < MATCH_MOVES_MAX;) {
        struct lw_move move =
            take_turn(trainer, searches[position.mover], &position, effort, &turns[count++]);
        result = lw_advance(&position, move, &next);
        position = next;
    }
    keep_examples(trainer, turns, count);
    for (int seat = 0; seat < SEATS; seat++)
        free(searches[seat]);
}

static float output_of(int unit)
{
    return (float)lw_sign_of(unit) * LW_WEIGHT_ONE / LW_SCORE_ONE;
}

/* One step of gradient descent on the cross-entropy. Returns the error before the step. */
static float learn(struct trainer *trainer, const struct lw_example *example, float rate)
{
    float hidden[LW_HIDDEN] = {0}, steps[LW_HIDDEN], odds = 0;

    for (int i = 0; i < LW_FACTS_TRUE; i++)
        for (int unit = 0; unit < LW_HIDDEN; unit++)
            hidden[unit] += trainer->rows[example->facts.list[i]][unit];
    for (int unit = 0; unit < LW_HIDDEN; unit++)
        odds += (hidden[unit] > 0 ? hidden[unit] : 0) * output_of(unit);

    float error = 1 / (1 + expf(-odds)) - example->target;
    for (int unit = 0; unit < LW_HIDDEN; unit++)
        steps[unit] = hidden[unit] > 0 ? rate * error * output_of(unit) : 0;
    for (int i = 0; i < LW_FACTS_TRUE; i++) {
        float *row = trainer->rows[example->facts.list[i]],
              pace = trainer->paces[example->facts.list[i]];
        for (int unit = 0; unit < LW_HIDDEN; unit++)
            row[unit] -= pace * steps[unit];
    }
    return error;
}

static void round_weights(struct trainer *trainer)
{
    for (int unit = 0; unit < LW_HIDDEN; unit++) {
        for (int fact = 0; fact < LW_FACTS; fact++)
            trainer->network.rows[fact][unit] =
                (int16_t)lroundf(trainer->rows[fact][unit] * LW_WEIGHT_ONE);
    }
}

static void train_round(struct trainer *trainer, float progress)
{
    float rate = RATE_FIRST * powf(RATE_LAST / RATE_FIRST, progress * progress), squares = 0;

    for (long goal = trainer->example_count + EXAMPLES_PER_ROUND; trainer->example_count < goal;)
        play_match(trainer, EFFORT_FIRST + (int)((EFFORT_LAST - EFFORT_FIRST) * progress));

    for (int fact = 0; fact < LW_FACTS; fact++)
        trainer->paces[fact] =
            1 / sqrtf(0.01F + (float)trainer->uses[fact] / (float)trainer->example_count);

    /* Early examples come from a poor player, so only the newer half is used. */
    long fresh = (trainer->example_count + EXAMPLES_PER_ROUND) / 2;
    for (int step = 0; step < STEPS_PER_ROUND; step++) {
        long age = rng_below(&trainer->rng, fresh < EXAMPLES_KEPT ? (int)fresh : EXAMPLES_KEPT);
        float error = learn(
            trainer, &trainer->examples[(trainer->example_count - 1 - age) % EXAMPLES_KEPT], rate);
        squares += error * error;
    }
    round_weights(trainer);
    fprintf(stderr, "%3.0f%%: %ld positions, error %.4f\n", 100 * progress, trainer->example_count,
            sqrtf(squares / STEPS_PER_ROUND));
}

int main(int argc, char **argv)
{
    const struct command_line command = {"train-laserwars",
                                         "FILE",
                                         "Trains the Laserwars network, and writes its weights.",
                                         "train-laserwars weights.bin",
                                         (const struct flag[]){{0}},
                                         1,
                                         1};
    struct word_list operands = {0};
    struct why why;

    int status = command_parse(&command, argc, argv, &operands);
    if (status != COMMAND_GO_ON)
        return status;

    struct trainer *trainer = xcalloc(1, sizeof *trainer);
    trainer->rng = rng_seeded(1);
    for (int unit = 0; unit < LW_HIDDEN; unit++) {
        for (int fact = 0; fact < LW_FACTS; fact++)
            trainer->rows[fact][unit] = (float)(rng_fraction(&trainer->rng) - 0.5) / 12;
    }
    round_weights(trainer);
    for (int round = 1; round <= ROUNDS; round++)
        train_round(trainer, (float)round / ROUNDS);
    bool saved =
        weights_save(&lw_network_shape, operands.words[0], (const int16_t *)&trainer->network,
                     "train-laserwars, seed 1, from random weights by self-play", &why);
    free(trainer);
    return saved ? EXIT_SUCCESS : command_failure(&why);
}
