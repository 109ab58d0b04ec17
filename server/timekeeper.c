#include "server/timekeeper.h"

#include "common/memory.h"
#include "server/server.h"

#include <stdlib.h>

enum {
    BEAT_MS = 100,
    GAP_MS = 250, /* between two readings; more than a late beat explains */
    /* This much of each delay is still charged, or clocks would never run out on a server that
     * spends all its time waiting for a slow disk. */
    CHARGED_MS = 20,
    OVERDUE_BEATS_MAX = 5,
    CREDIT_NEWS_MS = 1000,
};

struct alarm {
    struct timekeeper *keeper;
    void (*ring)(void *argument);
    void *argument;
    struct event *timer;
    int64_t at;
    int64_t ring_by; /* while it is overdue, the beat at which it waits no longer; else 0 */
    TAILQ_ENTRY(alarm) in_overdue;
};

/* Where the system's clock itself stops, as in a suspended laptop, there is no gap to credit. */
struct timekeeper {
    struct server *server;
    void (*on_credit)(struct server *server);
    struct event *beat, *idle;
    bool is_beating;
    int64_t beats;
    int64_t read_at; /* clock_ms() at the last reading */
    int64_t credit, credit_told;
    TAILQ_HEAD(, alarm) overdue; /* oldest first */
};

static int64_t read_clock(struct timekeeper *keeper, int gap_ms)
{
    int64_t now = clock_ms();

    if (!keeper->is_beating)
        keeper->is_beating = event_add_ms(keeper->beat, BEAT_MS) == 0;
    else if (now - keeper->read_at > gap_ms)
        keeper->credit += now - keeper->read_at - CHARGED_MS;
    keeper->read_at = now;
    return now - keeper->credit;
}

int64_t server_now(const struct server *server)
{
    return read_clock(server->timekeeper, GAP_MS);
}

void server_credit_wait(const struct server *server)
{
    read_clock(server->timekeeper, CHARGED_MS);
}

static void leave_overdue(struct alarm *alarm)
{
    if (alarm->ring_by)
        TAILQ_REMOVE(&alarm->keeper->overdue, alarm, in_overdue);
    alarm->ring_by = 0;
}

static void ring_overdue(struct timekeeper *keeper, int64_t beat)
{
    for (struct alarm *alarm; (alarm = TAILQ_FIRST(&keeper->overdue)) && alarm->ring_by <= beat;) {
        leave_overdue(alarm);
        alarm->ring(alarm->argument);
    }
}

static void on_idle(evutil_socket_t unused, short what, void *keeper)
{
    (void)unused, (void)what;
    ring_overdue(keeper, INT64_MAX);
}

/* An empty server has nobody to credit, so it stops beating until the clock is next read. */
static void on_beat(evutil_socket_t unused, short what, void *argument)
{
    struct timekeeper *keeper = argument;
    struct server *server = keeper->server;

    (void)unused, (void)what;
    server_now(server);
    if (keeper->credit - keeper->credit_told >= CREDIT_NEWS_MS) {
        keeper->credit_told = keeper->credit;
        keeper->on_credit(server);
    }
    ring_overdue(keeper, ++keeper->beats);
    keeper->is_beating = (server->match_count > 0 || !TAILQ_EMPTY(&server->connections)) &&
                         event_add_ms(keeper->beat, BEAT_MS) == 0;
}

struct timekeeper *timekeeper_new(struct server *server, void (*on_credit)(struct server *))
{
    struct timekeeper *keeper = xmalloc(sizeof *keeper);

    *keeper = (struct timekeeper){
        .server = server,
        .on_credit = on_credit,
        .beat = allocated(evtimer_new(server->base, on_beat, keeper)),
        .idle = allocated(evtimer_new(server->base, on_idle, keeper)),
    };
    TAILQ_INIT(&keeper->overdue);
    /* libevent runs it only in a pass in which polling gave nothing of a higher priority. */
    event_priority_set(keeper->idle, EVENT_PRIORITIES - 1);
    return keeper;
}

void timekeeper_free(struct timekeeper *keeper)
{
    while (!TAILQ_EMPTY(&keeper->overdue))
        leave_overdue(TAILQ_FIRST(&keeper->overdue));
    event_free(keeper->beat);
    event_free(keeper->idle);
    free(keeper);
}

/* The timer knows nothing of credit, so it may be early. */
static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct alarm *alarm = argument;

    (void)unused, (void)what;
    alarm_set(alarm, alarm->at);
}

struct alarm *alarm_new(const struct server *server, void (*ring)(void *), void *argument)
{
    struct alarm *alarm = xmalloc(sizeof *alarm);

    *alarm = (struct alarm){server->timekeeper, ring, argument,
                            allocated(evtimer_new(server->base, on_timer, alarm))};
    return alarm;
}

void alarm_free(struct alarm *alarm)
{
    leave_overdue(alarm);
    event_free(alarm->timer);
    free(alarm);
}

bool alarm_is_overdue(const struct alarm *alarm)
{
    return alarm->ring_by;
}

/* One that is still overdue keeps its place, or setting it again and again would put it off. */
void alarm_set(struct alarm *alarm, int64_t at)
{
    struct timekeeper *keeper = alarm->keeper;
    int64_t wait = at - server_now(keeper->server);

    alarm->at = at;
    if (at && wait > 0)
        event_add_ms(alarm->timer, wait);
    else
        evtimer_del(alarm->timer);
    if (!at || wait > 0) {
        leave_overdue(alarm);
    } else if (!alarm->ring_by) {
        alarm->ring_by = keeper->beats + OVERDUE_BEATS_MAX;
        TAILQ_INSERT_TAIL(&keeper->overdue, alarm, in_overdue);
        event_add_ms(keeper->idle, 0);
    }
}
