/* The clock that players are held to, and alarms on it. Two rules keep the server's own delays from
 * being charged to anyone:
 * - The clock stands still while the server cannot serve. A regular beat reads it, so a long gap
 *   between two readings means that the process was stopped or blocked, and the gap is credited.
 * - An alarm that is due rings only after the loop has found nothing else to do, so whatever had
 *   arrived by then has been accepted, read and served. A server that is never idle rings it after
 *   a few beats instead. */
#pragma once

#include <event2/event.h>
#include <stdbool.h>
#include <stdint.h>

struct server;
struct timekeeper;
struct alarm;

/* Give the event base this many priorities before it has events. The lowest is for alarms. */
enum { EVENT_PRIORITIES = 3 };

/* `on_credit` is called whenever a further second or more has been credited. */
struct timekeeper *timekeeper_new(struct server *server, void (*on_credit)(struct server *));

/* Once the loop has ended. Alarms that outlive it may only be freed. */
void timekeeper_free(struct timekeeper *keeper);

/* In milliseconds. Never 0, and it never goes back. */
int64_t server_now(const struct server *server);

/* Call it after waiting for the disk, and server_now() before. It credits short waits too. */
void server_credit_wait(const struct server *server);

/* Its maker frees it, which `ring` may do. */
struct alarm *alarm_new(const struct server *server, void (*ring)(void *), void *argument);
void alarm_free(struct alarm *alarm);

/* Has its time come, so that it waits only for the server to be idle? */
bool alarm_is_overdue(const struct alarm *alarm);

/* `at` is on the clock of server_now(), or 0 for never. */
void alarm_set(struct alarm *alarm, int64_t at);
