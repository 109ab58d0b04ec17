#pragma once

#include <stdint.h>
#include <sys/time.h>

/* Milliseconds since some fixed moment. Never 0, and it never goes back. */
int64_t clock_ms(void);
int64_t clock_us(void); /* the same in microseconds */

/* For libevent's timers. A negative time becomes zero. */
struct timeval clock_interval(int64_t ms);

/* Adds a libevent event with that timeout. A macro, so that common/ need not link libevent. */
#define event_add_ms(event, ms) event_add(event, (struct timeval[]){clock_interval(ms)})

struct timestamp {
    char text[sizeof "2026-12-25T19:04:00Z"];
};

struct timestamp clock_timestamp(void);
