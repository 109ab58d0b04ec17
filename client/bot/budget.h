/* How much thought one decision may take: by the clock in play, or counted, so that tests and
 * training come out the same on any machine. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Effort is counted in units of very roughly one microsecond's work. */
struct budget {
    int64_t effort_used, effort_max;
    int64_t deadline_us; /* 0 for a counted budget */
    int64_t next_look;   /* the effort at which the clock is read again */
    bool spent;

    /* Optional. Asked every few milliseconds of a timed think; true cuts the think short. */
    bool (*interrupted)(void *context);
    void *context;
    int64_t next_ask_us;
};

struct budget budget_of_time(int ms);
struct budget budget_of_effort(int64_t effort);

/* Charges for work done, and says whether there may be more. Cheap enough for an inner loop. */
bool budget_spend(struct budget *budget, int effort);
