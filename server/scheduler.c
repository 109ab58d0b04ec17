#include "server/scheduler.h"

#include "server/caps.h"
#include "server/requests/request.h"

#include <string.h>
#include <sys/param.h>

enum {
    BYTES_READ_PER_UNIT = 512,
    BYTES_SENT_PER_UNIT = 2048,
    LARGE_MOVE_BYTES = 16 << 10,
    MOVE_WEIGHT = 5,
    REST_MS = 20
};

static void enqueue(struct connection *connection, struct connection_list *queue)
{
    scheduler_forget(connection);
    connection->queue = queue;
    TAILQ_INSERT_TAIL(queue, connection, in_queue);
}

void scheduler_wake(struct connection *connection)
{
    if (connection->queue == &connection->server->due || connection->state >= CONNECTION_CLOSING)
        return;
    enqueue(connection, &connection->server->due);
    server_wake(connection->server);
}

void scheduler_forget(struct connection *connection)
{
    if (connection->queue)
        TAILQ_REMOVE(connection->queue, connection, in_queue);
    connection->queue = NULL;
}

/* A guess at its next request, since parsing is what has to be paid for. */
static bool mentions(const struct connection *connection, const char *word)
{
    size_t pending = framer_pending(&connection->input);

    return pending &&
           memmem(connection->input.bytes + connection->input.start,
                  pending < BYTES_PER_UNIT ? pending : BYTES_PER_UNIT, word, strlen(word));
}

static bool seems_to_move(const struct connection *connection)
{
    return !connection->catch_up && connection_is_to_move(connection) &&
           mentions(connection, "\"act\"");
}

static enum lane lane_of(const struct connection *connection)
{
    int64_t pending = (int64_t)framer_pending(&connection->input);
    const struct peer *peer = connection->peer;

    if (connection->catch_up)
        return connection->match && place_is_seat(connection->place) ? LANE_SEAT : LANE_WATCH;
    if (connection->handshake_is_due)
        return LANE_HANDSHAKE;
    /* A move on a crowded grid costs as much as fifteen others, so a pass takes only a few. */
    if (seems_to_move(connection) && connection->usage.wasted < WORK_PER_PASS)
        return peer && pending + connection->usage.bytes_sent >= LARGE_MOVE_BYTES ? LANE_SHORT
                                                                                  : LANE_MOVE;
    if (!connection->match && mentions(connection, "\"watch\""))
        return LANE_WATCH;
    return pending <= BYTES_PER_UNIT && peer_may(peer, ALLOW_URGENT_WORK) &&
                   allowance_has_room(connection->usage.paid_off_at, ALLOW_SHORT_REQUEST)
               ? LANE_SHORT
               : LANE_LONG;
}

static bool is_urgent(const struct connection *connection)
{
    return connection->usage.lane < LANE_LONG && peer_may(connection->peer, ALLOW_URGENT_WORK);
}

static bool may_work(const struct connection *connection)
{
    return connection->usage.lane <= LANE_SHORT || peer_may(connection->peer, ALLOW_WORK) ||
           is_urgent(connection);
}

static void charge(struct connection *connection, int work)
{
    if (connection->peer && connection->usage.lane == LANE_SHORT)
        allowance_spend(&connection->usage.paid_off_at, ALLOW_SHORT_REQUEST, work);
    peer_spend(connection->peer, is_urgent(connection) ? ALLOW_URGENT_WORK : ALLOW_WORK, work);
}

/* Adds the work of one step, and says whether another may follow in this pass. */
static bool take_step(struct connection *connection, int *work)
{
    struct usage *usage = &connection->usage;
    bool is_move = seems_to_move(connection);
    size_t pending = framer_pending(&connection->input);

    /* A move's states are encoded after the commit, so the last ones stand in for them. They
     * weigh more than other answers, because no allowance ever makes a mover rest. */
    *work += is_move ? (int)(MOVE_WEIGHT * usage->bytes_sent / BYTES_SENT_PER_UNIT) : 0;
    usage->bytes_sent = 0;
    int step = connection_step(connection);
    size_t read = step == REQUEST_DEFERRED ? pending : pending - framer_pending(&connection->input);
    int cost = MAX(step, 1 + (int)(read / BYTES_READ_PER_UNIT)) +
               (int)(usage->bytes_sent / BYTES_SENT_PER_UNIT);
    *work += cost;
    if (is_move && connection->awaits_commit && read <= BYTES_PER_UNIT) {
        usage->wasted = 0;
    } else {
        if (is_move && read > 0 && usage->wasted < WORK_PER_PASS)
            usage->wasted += cost;
        charge(connection, cost);
    }
    if (step == REQUEST_DEFERRED)
        scheduler_wake(connection);
    return step > 0 && connection_has_work(connection);
}

/* Returns the work done, which is about WORK_PER_PASS at most. */
static int serve(struct connection *connection)
{
    bool more = connection_has_work(connection);
    int work = 0;

    scheduler_forget(connection);
    connection->usage.served_at = ++connection->server->servings;
    peer_note_served(connection->peer, connection->usage.served_at);
    while (more && (more = take_step(connection, &work)) && work < WORK_PER_PASS &&
           lane_of(connection) == connection->usage.lane && may_work(connection))
        continue;
    if (more && connection->usage.lane != LANE_SEAT && lane_of(connection) == LANE_SEAT) {
        connection->usage.lane = LANE_SEAT; /* ahead of the watchers in this very pass */
        enqueue(connection, &connection->server->backlog);
    } else if (more) {
        scheduler_wake(connection);
    }
    connection_update_reading(connection);
    return work;
}

static int64_t address_served_at(const struct connection *connection)
{
    return connection->peer ? peer_served_at(connection->peer) : connection->usage.served_at;
}

/* The one whose address has waited longer, or else which itself has. Either may be NULL. */
static struct connection *earlier(struct connection *a, struct connection *b)
{
    if (!a || !b)
        return a ? a : b;
    int64_t lead = address_served_at(b) - address_served_at(a);
    return (lead ? lead : b->usage.served_at - a->usage.served_at) >= 0 ? a : b;
}

static struct connection *first_in(struct server *server, enum lane lane)
{
    struct connection *connection, *first = NULL;

    TAILQ_FOREACH (connection, &server->backlog, in_queue)
        if (connection->usage.lane == lane && earlier(first, connection) == connection &&
            may_work(connection))
            first = connection;
    return first;
}

static struct connection *first_with_long_work(struct server *server)
{
    struct connection *seat = first_in(server, LANE_SEAT);

    return earlier(earlier(first_in(server, LANE_HANDSHAKE), first_in(server, LANE_LONG)),
                   seat ? seat : first_in(server, LANE_WATCH));
}

static bool is_overdue(const struct connection *mover)
{
    return mover->match && alarm_is_overdue(mover->match->alarm);
}

/* Puts each waiting connection in its lane, in the backlog, and serves the moves. One that is woken
 * from here on waits in `due` for the next pass. */
static bool serve_moves(struct server *server)
{
    struct connection_list movers = TAILQ_HEAD_INITIALIZER(movers);
    struct connection *connection;

    TAILQ_CONCAT(&server->backlog, &server->due, in_queue);
    for (struct connection *next = TAILQ_FIRST(&server->backlog); (connection = next);) {
        next = TAILQ_NEXT(connection, in_queue);
        connection->queue = &server->backlog;
        connection_update_reading(connection);
        if ((connection->usage.lane = lane_of(connection)) == LANE_MOVE)
            enqueue(connection, &movers);
    }
    bool any = !TAILQ_EMPTY(&movers);
    for (int64_t pass = server->servings + 1; (connection = TAILQ_FIRST(&movers));)
        if (peer_take_move(connection->peer, pass) || is_overdue(connection))
            serve(connection);
        else
            scheduler_wake(connection);
    return any;
}

/* Answers leave at the end of the pass, so a pass with moves puts off what is not urgent, unless
 * the one before did. */
static void serve_long_work(struct server *server, bool in_a_hurry)
{
    struct connection *next;

    server->put_off_long_work = in_a_hurry && !server->put_off_long_work;
    for (int work = 0; work < WORK_PER_PASS; work += serve(next)) {
        next =
            server->put_off_long_work ? first_in(server, LANE_SEAT) : first_with_long_work(server);
        if (!next)
            return;
    }
}

void scheduler_serve(struct server *server)
{
    bool moved = serve_moves(server);
    struct connection *next;
    int work = 0;

    while (work < SHORT_WORK_PER_PASS && (next = first_in(server, LANE_SHORT)))
        work += serve(next);
    serve_long_work(server, moved || work >= WORK_PER_PASS);
    if ((next = first_in(server, LANE_SHORT)) || (next = first_with_long_work(server)))
        scheduler_wake(next);
    else if (!TAILQ_EMPTY(&server->backlog) && !evtimer_pending(server->rest_over, NULL))
        event_add_ms(server->rest_over, REST_MS);
}
