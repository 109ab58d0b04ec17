#include "client/bot/budget.h"

#include "common/os/clock.h"

enum {
    EFFORT_PER_CLOCK_CHECK = 50,
    POLL_US = 20000,
    /* Time reserved for ending the search and sending the move, so the limit is not exceeded. */
    RESERVE_PERCENT = 5,
    /* A minimum of work is done before the clock is first read, because on a busy machine a short
       time limit can pass before the process is scheduled at all. */
    FIRST_EFFORT_PER_MS = 50,
    FIRST_EFFORT_MAX = 750,
};

struct budget budget_of_time(int ms)
{
    int64_t now = clock_us(), first = (int64_t)ms * FIRST_EFFORT_PER_MS;

    return (struct budget){.effort_max = INT64_MAX,
                           .next_clock_check = first < FIRST_EFFORT_MAX ? first : FIRST_EFFORT_MAX,
                           .deadline_us = now + ms * INT64_C(1000) * (100 - RESERVE_PERCENT) / 100,
                           .next_poll_us = now + POLL_US};
}

struct budget budget_of_effort(int64_t effort)
{
    return (struct budget){.effort_max = effort, .next_clock_check = INT64_MAX};
}

static bool time_is_up(struct budget *budget)
{
    int64_t now = clock_us();

    budget->next_clock_check = budget->effort_used + EFFORT_PER_CLOCK_CHECK;
    if (budget->interrupted && now >= budget->next_poll_us) {
        budget->next_poll_us = now + POLL_US;
        if (budget->interrupted(budget->context))
            return true;
    }
    return now >= budget->deadline_us;
}

bool budget_spend(struct budget *budget, int effort)
{
    budget->effort_used += effort;
    if (budget->effort_used > budget->effort_max ||
        (budget->effort_used >= budget->next_clock_check && time_is_up(budget)))
        budget->spent = true;
    return !budget->spent;
}
