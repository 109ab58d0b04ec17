#include "client/bot/laserwars/network.h"

#include <math.h>

int lw_judge(const struct lw_network *network, const struct lw_facts *facts)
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
