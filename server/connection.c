#include "server/connection.h"

#include "common/memory.h"
#include "common/os/address.h"
#include "common/text.h"
#include "server/bot_cap.h"
#include "server/caps.h"
#include "server/catch_up.h"
#include "server/job.h"
#include "server/log.h"
#include "server/presence.h"
#include "server/requests/request.h"
#include "server/tournament/entrant.h"

#include <stdlib.h>
#include <string.h>

/* Room for the longest line with its byte-order mark and CRLF, so that the framer can judge it. */
enum { INPUT_PAUSE = CLIENT_LINE_MAX + 8 };

static bool is_open(const struct connection *connection)
{
    return connection->state < CONNECTION_CLOSING;
}

static void need_flush(struct connection *connection)
{
    if (connection->is_unflushed)
        return;
    connection->is_unflushed = true;
    TAILQ_INSERT_TAIL(&connection->server->unflushed, connection, in_unflushed);
    server_wake(connection->server);
}

static void on_deadline(void *argument)
{
    struct connection *connection = argument;

    if (!is_open(connection)) {
        connection_drop(connection);
        return;
    }
    connection_send(connection, message_error(ERROR_BAD_REQUEST, "no hello came in time"));
    connection_close(connection);
}

static void set_deadline(struct connection *connection, int ms)
{
    if (!connection->deadline)
        connection->deadline = alarm_new(connection->server, on_deadline, connection);
    alarm_set(connection->deadline, server_now(connection->server) + ms);
}

static void clear_deadline(struct connection *connection)
{
    if (connection->deadline)
        alarm_free(connection->deadline);
    connection->deadline = NULL;
}

static struct connection *create(struct server *server, const struct transport *transport,
                                 void *context, const char *address)
{
    struct connection *connection = xmalloc(sizeof *connection);

    *connection = (struct connection){
        .server = server,
        .number = server->last_connection % CONNECTION_NUMBER_MAX + 1,
        .transport = transport,
        .context = context,
        .input.limit = CLIENT_LINE_MAX,
        .output = allocated(evbuffer_new()),
        .reading = true,
        .place = NO_PLACE,
        .usage.served_at = server->servings,
    };
    server->last_connection = connection->number;
    text_clean(connection->address, sizeof connection->address, address);
    TAILQ_INSERT_TAIL(&server->connections, connection, in_server);
    set_deadline(connection, HELLO_MS);
    return connection;
}

static struct connection *open_from(struct server *server, const struct transport *transport,
                                    void *context, const struct sockaddr *address, bool is_limited)
{
    struct connection *connection = create(server, transport, context, address_of(address).host);
    const char *problem = NULL;

    if (is_limited)
        connection->peer = peer_find(&server->peers, connection->address);
    if (server->connection_count >= server->config.max_connections)
        problem = "the server is full; try again later";
    else if (!peer_has_room(connection->peer, HOLD_CONNECTION))
        problem = "your address has too many connections to this server";
    server->connection_count++;
    peer_hold(connection->peer, HOLD_CONNECTION);
    if (problem) {
        connection_send(connection, message_error(ERROR_SERVER_FULL, problem));
        connection_close(connection);
    }
    return connection;
}

struct connection *connection_open(struct server *server, const struct transport *transport,
                                   void *context, const struct sockaddr *address)
{
    return open_from(server, transport, context, address,
                     server->config.limit_loopback || !address_is_loopback(address));
}

struct connection *connection_open_forwarded(struct server *server,
                                             const struct transport *transport, void *context,
                                             const struct sockaddr *address)
{
    return open_from(server, transport, context, address, true);
}

struct connection *connection_open_own_bot(struct server *server, const struct transport *transport,
                                           void *context)
{
    struct connection *connection = create(server, transport, context, "this server");

    connection->own_bot = true;
    return connection;
}

void connection_greet(struct connection *connection)
{
    connection->state = connection->own_bot ? CONNECTION_RESERVED : CONNECTION_READY;
    clear_deadline(connection);
}

/* Takes it out of the queues, the count and its match. Only its transport still uses it. */
static void withdraw(struct connection *connection, enum connection_state state)
{
    bool was_open = is_open(connection);

    connection->state = state;
    need_flush(connection);
    if (!was_open)
        return;
    scheduler_forget(connection);
    challenge_note_availability(connection);
    connection->server->connection_count -= !connection->own_bot;
    job_end(connection);
    catch_up_end(connection);
    presence_leave(connection);
    entrant_detach(connection);
}

void connection_close(struct connection *connection)
{
    if (!is_open(connection))
        return;
    withdraw(connection, CONNECTION_CLOSING);
    set_deadline(connection, CLOSING_MS);
}

void connection_drop(struct connection *connection)
{
    withdraw(connection, CONNECTION_DEAD);
}

void connection_receive(struct connection *connection, const void *bytes, size_t length)
{
    if (!is_open(connection))
        return;
    framer_feed(&connection->input, bytes, length);
    scheduler_wake(connection);
}

void connection_writable(struct connection *connection)
{
    need_flush(connection);
}

void connection_continue_handshake(struct connection *connection)
{
    connection->handshake_is_due = true;
    scheduler_wake(connection);
}

/* The last line counts even without its newline. */
void connection_end_input(struct connection *connection)
{
    connection->input_ended = true;
    connection_receive(connection, "\n", 1);
}

void connection_send_text(struct connection *connection, const char *text, size_t length)
{
    if (!is_open(connection))
        return;
    evbuffer_add(connection->output, text, length);
    connection->usage.bytes_sent += (int64_t)length;
    need_flush(connection);
}

void connection_send(struct connection *connection, json_t *message)
{
    size_t length;
    char *line = message_line(allocated(message), &length);

    connection_send_text(connection, line, length);
    free(line);
    json_decref(message);
}

void connection_answer(struct connection *connection, json_t *message)
{
    if (connection->request_id)
        json_object_set_new(message, "id", connection->request_id);
    connection->request_id = NULL;
    connection_send(connection, message);
}

/* True while the peer has so much left to read that we stop producing output for it. */
static bool is_congested(const struct connection *connection)
{
    return evbuffer_get_length(connection->output) >= OUTPUT_PAUSE;
}

/* Closing at once also keeps a web page from smuggling requests in the body of a POST. */
static bool turn_away_browser(struct connection *connection, const struct line *line)
{
    static const char hint[] =
        "HTTP/1.0 400 Bad Request\r\nContent-Type: text/plain\r\n\r\n"
        "This is highwave's game port, for 'highwave join'.\n"
        "To play in a browser, ask the host for the web link (usually port 7456).\n";

    if (connection->state != CONNECTION_NEW || line->bytes[0] < 'A' || line->bytes[0] > 'Z' ||
        !memmem(line->bytes, line->length, " HTTP/", 6))
        return false;
    connection_send_text(connection, hint, sizeof hint - 1);
    connection_close(connection);
    return true;
}

static int serve_line(struct connection *connection)
{
    struct line line;
    enum frame_status status = framer_peek(&connection->input, &line);

    if (status == FRAME_TOO_LONG)
        connection_send(connection, message_error(ERROR_TOO_LARGE, "a line is over 65536 bytes"));
    if (status == FRAME_TOO_LONG || (status == FRAME_NEED_MORE && connection->input_ended))
        connection_close(connection);
    if (status != FRAME_LINE || turn_away_browser(connection, &line))
        return 0;

    int work = request_handle(connection, line.bytes, line.length);
    if (work != REQUEST_DEFERRED)
        framer_skip(&connection->input);
    return work;
}

bool connection_has_work(const struct connection *connection)
{
    return is_open(connection) && !connection->awaits_commit && !is_congested(connection) &&
           (connection->catch_up || framer_pending(&connection->input) > 0 ||
            connection->input_ended || connection->handshake_is_due);
}

int connection_step(struct connection *connection)
{
    if (connection->handshake_is_due) {
        connection->handshake_is_due = false;
        return connection->transport->shake_hands(connection->context);
    }
    return connection->catch_up ? catch_up_step(connection) : serve_line(connection);
}

void connection_update_reading(struct connection *connection)
{
    bool reading = framer_pending(&connection->input) < INPUT_PAUSE;

    if (reading != connection->reading)
        connection->transport->set_reading(connection->context, connection->reading = reading);
}

struct connection *connection_find(const struct server *server, int number)
{
    struct connection *connection;

    TAILQ_FOREACH (connection, &server->connections, in_server)
        if (connection->number == number && connection->state == CONNECTION_READY)
            return connection;
    return NULL;
}

bool connection_is_to_move(const struct connection *connection)
{
    return connection->state == CONNECTION_READY && place_is_seat(connection->place) &&
           match_turn(connection->match) == connection->place;
}

static void destroy(struct connection *connection)
{
    connection->transport->release(connection->context, connection->state == CONNECTION_CLOSING);
    TAILQ_REMOVE(&connection->server->connections, connection, in_server);
    peer_release(connection->peer, HOLD_CONNECTION);
    if (connection->own_bot)
        bot_cap_release(connection);
    job_end(connection);
    catch_up_end(connection);
    clear_deadline(connection);
    framer_clear(&connection->input);
    evbuffer_free(connection->output);
    json_decref(connection->request_id);
    json_decref(connection->followed);
    json_decref(connection->followed_tournaments);
    free(connection);
}

static void flush(struct connection *connection)
{
    bool was_congested = is_congested(connection);

    if (connection->state != CONNECTION_DEAD)
        connection->transport->flush(connection->context, connection->output);
    if (evbuffer_get_length(connection->output) > OUTPUT_MAX && is_open(connection)) {
        server_log("dropped %s (%s), who does not read", connection->player.name,
                   connection->address);
        connection_drop(connection);
    }
    if (was_congested && !is_congested(connection))
        scheduler_wake(connection);
}

void connections_flush(struct server *server)
{
    for (struct connection *next = TAILQ_FIRST(&server->unflushed); next;) {
        struct connection *connection = next;
        flush(connection); /* this may add others, at the end */
        next = TAILQ_NEXT(connection, in_unflushed);
        TAILQ_REMOVE(&server->unflushed, connection, in_unflushed);
        connection->is_unflushed = false;
        if (connection->state == CONNECTION_DEAD ||
            (connection->state == CONNECTION_CLOSING && !evbuffer_get_length(connection->output)))
            destroy(connection);
    }
}

void connections_free(struct server *server)
{
    connections_flush(server);
    for (struct connection *next = TAILQ_FIRST(&server->connections); next;) {
        struct connection *connection = next;
        next = TAILQ_NEXT(connection, in_server);
        connection->state = CONNECTION_DEAD;
        destroy(connection);
    }
}
