#include "client/bot/laserwars/network.h"

#include <math.h>
#include <pthread.h>

const struct weights_shape lw_network_shape = {
    "laserwars", LW_FACTS *LW_HIDDEN, LW_WEIGHT_ONE, {LW_FACTS, LW_HIDDEN}};

static struct lw_network built_in;

static void load_built_in(void)
{
    weights_built_in(&lw_network_shape, (int16_t *)&built_in);
}

const struct lw_network *lw_built_in_network(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, load_built_in);
    return &built_in;
}

int lw_evaluate(const struct lw_network *network, const struct lw_facts *facts)
{
    int16_t hidden[LW_HIDDEN] = {0};
    int sum = 0;

    for (int i = 0; i < LW_FACTS_TRUE; i++) {
        const int16_t *row = network->rows[facts->list[i]];
        for (int unit = 0; unit < LW_HIDDEN; unit++)
            hidden[unit] += row[unit];
    }
    for (int unit = 0; unit < LW_HIDDEN; unit++)
        sum += (hidden[unit] > 0 ? hidden[unit] : 0) * lw_sign_of(unit);
    return sum;
}

double lw_chance_of(int score)
{
    return 1 / (1 + exp(-(double)score / LW_SCORE_ONE));
}
