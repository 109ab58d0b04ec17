/* highwave-train: makes the BlindSearch player's weights, and tries them out. It is a tool for
 * developers, and no part of the game's programs. */
#include "client/bot/blindsearch/train/bout.h"
#include "client/bot/blindsearch/train/train.h"
#include "common/os/command_line.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { TRIAL_MATCHES = 1000 };

struct trial {
    const char *names[SEATS], *paths[SEATS]; /* the player's first, then the opponent's */
    struct {
        _Alignas(64) union bs_model model; /* rows that straddle cache lines are slow */
    } sides[SEATS];
    int effort;
    struct bout bout;
};

/* Gives the player's half points. */
static int play_trial_match(struct trial *trial, int seat, struct rng *rng)
{
    const struct bs_learnt *learnt[SEATS];
    struct bout *bout = &trial->bout;
    enum result result;

    for (int side = 0; side < SEATS; side++) {
        contender_draw(&bout->contenders[seat ^ side], trial->names[side], rng);
        learnt[seat ^ side] = &trial->sides[side].model.parts;
    }
    bout_start(bout, learnt, MATCH_MOVES, rng);
    while ((result = bout_result(bout)) == RESULT_NONE)
        bout_play(bout, bout_choose(bout, trial->effort).move);
    return result == RESULT_DRAW ? 1 : 2 * ((int)result == seat);
}

static bool run_trial(struct trial *trial, int matches, struct rng *rng, struct why *why)
{
    int ended[3] = {0}; /* by half points */

    for (int side = 0; side < SEATS; side++) {
        if (!contender_draw(&trial->bout.contenders[side], trial->names[side], rng))
            return refuse(why, "'%s' is no level or sparring partner", trial->names[side]);
        if (!bs_model_load(&trial->sides[side].model, trial->paths[side], why))
            return false;
    }
    for (int i = 0; i < matches; i++)
        ended[play_trial_match(trial, i % SEATS, rng)]++;

    double score = (ended[2] + ended[1] / 2.0) / matches;
    double variance = (ended[2] + ended[1] / 4.0) / matches - score * score;
    printf("%s against %s: %d won, %d drawn, %d lost: %.1f%% ± %.1f\n", trial->names[0],
           trial->names[1], ended[2], ended[1], ended[0], 100 * score,
           196 * sqrt(variance / matches));
    return true;
}

int main(int argc, char **argv)
{
    struct trial trial = {.names = {"best"}, .effort = 10000};
    const char *out = NULL;
    int seed = 1, matches = 0;
    const struct flag flags[] = {
        {"out", "FILE", "train, or polish --weights, and write the result here", .text = &out},
        {"against", "NAME", "play a level, or a partner from sparring.h", .text = &trial.names[1]},
        {"player", "NAME", "who plays it (default: best)", .text = &trial.names[0]},
        {"weights", "FILE", "the player's (default: built in)", .text = &trial.paths[0]},
        {"their-weights", "FILE", "the opponent's (default: built in)", .text = &trial.paths[1]},
        {"effort", "N", "for a move's search, in about microseconds", .number = &trial.effort, 0,
         INT_MAX},
        {"matches", "N", "how many to train on or to play", .number = &matches, 1, INT_MAX},
        {"seed", "N", "for all chance (default: 1)", .number = &seed, 0, INT_MAX},
        {0},
    };
    const struct command_line command = {"highwave-train", "--out FILE | --against NAME [OPTIONS]",
                                         "Trains the BlindSearch player, or tries it out.",
                                         "highwave-train --against runner", flags};
    struct why why;

    int status = command_parse(&command, argc, argv, NULL);
    if (status != COMMAND_GO_ON)
        return status;
    if (!out == !trial.names[1])
        return command_misuse(&command, "give either --out or --against");

    struct rng rng = rng_seeded(seed);
    const struct training_phase phase = {trial.paths[0] != NULL, matches, seed, out};
    union bs_model *model = &trial.sides[0].model;
    bool done;
    if (out)
        done = (!phase.polishes || bs_model_load(model, trial.paths[0], &why)) &&
               train(model, phase, &rng, &why);
    else
        done = run_trial(&trial, matches ? matches : TRIAL_MATCHES, &rng, &why);
    return done ? EXIT_SUCCESS : command_failure(&why);
}
