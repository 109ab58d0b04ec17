#include "client/bot/budget.h"

#include "common/os/clock.h"

enum {
    EFFORT_BETWEEN_LOOKS = 50,
    US_BETWEEN_ASKS = 20000,
    /* Kept back for winding up and answering, so that the time given is a true cap. */
    RESERVE_PERCENT = 5,
    /* A sliver of the work is done whatever the clock says, since on a busy machine a short think
     * can pass without the program running at all. */
    SURE_EFFORT_A_MS = 50,
    SURE_EFFORT_MAX = 750,
};

struct budget budget_of_time(int ms)
{
    int64_t now = clock_us(), sure = (int64_t)ms * SURE_EFFORT_A_MS;

    return (struct budget){.effort_max = INT64_MAX,
                           .next_look = sure < SURE_EFFORT_MAX ? sure : SURE_EFFORT_MAX,
                           .deadline_us = now + ms * INT64_C(1000) * (100 - RESERVE_PERCENT) / 100,
                           .next_ask_us = now + US_BETWEEN_ASKS};
}

struct budget budget_of_effort(int64_t effort)
{
    return (struct budget){.effort_max = effort, .next_look = INT64_MAX};
}

static bool time_is_up(struct budget *budget)
{
    int64_t now = clock_us();

    budget->next_look = budget->effort_used + EFFORT_BETWEEN_LOOKS;
    if (budget->interrupted && now >= budget->next_ask_us) {
        budget->next_ask_us = now + US_BETWEEN_ASKS;
        if (budget->interrupted(budget->context))
            return true;
    }
    return now >= budget->deadline_us;
}

bool budget_spend(struct budget *budget, int effort)
{
    budget->effort_used += effort;
    if (budget->effort_used > budget->effort_max ||
        (budget->effort_used >= budget->next_look && time_is_up(budget)))
        budget->spent = true;
    return !budget->spent;
}
