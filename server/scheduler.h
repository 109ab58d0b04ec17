/* Whom a pass serves, and how much. Work is counted in units of about 50 microseconds: a short
 * request, 512 bytes to parse, a ply of a catch-up, or two kilobytes to encode.
 *
 * Moves are served first: a few of each address, and any whose time has run out, since the rest can
 * wait a pass at no risk. Then come short requests, and last one slice of the long work, in
 * which a seat's catch-up goes before any watcher's. A TLS handshake is long work too, but
 * it may be a seat's way back, so it is paid for as urgent. Addresses take turns. One that has used
 * up its allowance of work rests: its input waits unparsed, and the socket's reading stops. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct connection;
struct server;

enum lane { LANE_MOVE, LANE_SHORT, LANE_SEAT, LANE_HANDSHAKE, LANE_LONG, LANE_WATCH };

/* What the scheduler knows of one connection. */
struct usage {
    enum lane lane;      /* in this pass */
    int64_t served_at;   /* the server's count of servings at that time */
    int64_t paid_off_at; /* of its ALLOW_SHORT_REQUEST */
    int64_t bytes_sent;  /* since it was last served */
    int wasted;          /* work that it got as a mover, without moving */
};

/* Queues it for the next pass. */
void scheduler_wake(struct connection *connection);
void scheduler_forget(struct connection *connection);

void scheduler_serve(struct server *server);
