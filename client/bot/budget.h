/* Limits the work of one decision. In play the limit is a deadline. In tests and training it is a
 * count of work done, so that results are the same on any machine. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Effort is counted in units of very roughly one microsecond's work. */
struct budget {
    int64_t effort_used, effort_max;
    int64_t deadline_us;      /* 0 for a counted budget */
    int64_t next_clock_check; /* the effort at which the clock is read again */
    bool spent;

    /* Optional. Called every 20 ms under a deadline; returning true ends the search early. */
    bool (*interrupted)(void *context);
    void *context;
    int64_t next_poll_us;
};

struct budget budget_of_time(int ms);
struct budget budget_of_effort(int64_t effort);

/* Records work done. Returns false once the budget is used up. Cheap enough for an inner loop. */
bool budget_spend(struct budget *budget, int effort);
