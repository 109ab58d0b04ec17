#include "client/net/link.h"

#include "client/net/dial.h"
#include "client/net/resend.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/command_line.h"
#include "common/text.h"
#include "proto/frame.h"
#include "proto/request_host.h"

#include <event2/bufferevent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Silence is counted in ticks, so that time which a bot spends thinking does not count. */
    TICK_MS = 5000,
    TICKS_TO_PING = 2,
    TICKS_TO_DROP = 5,
    BACK_OFF_FIRST_MS = 100,
    BACK_OFF_MAX_MS = 3000,
};

static const char OWN_ID[] = "link", REJOIN_ID[] = "rejoin";

struct link {
    struct event_base *base;
    struct link_handlers handlers;
    enum link_status status;
    struct dialer *dialer; /* NULL for a socket on standard input */
    struct handshake *handshake;
    struct bufferevent *socket;
    struct framer input;
    struct event *tick;
    int silent_ticks, back_off_ms, give_up_seconds;
    int64_t down_since;

    json_t *hello, *rejoin; /* sent on each connection */
    struct resender *resender;

    struct trust trust;
    bool skips_tls;  /* on the next connection only */
    bool is_probing; /* this connection's hello left out the secrets */
    void (*warn)(void *context, const char *text);
    void *warn_context;
    bool has_warned;

    /* link_close() from a handler leaves the freeing to the callback that called the handler. */
    bool in_callback, closed;
};

static void disconnect(struct link *link)
{
    if (link->socket)
        bufferevent_free(link->socket);
    link->socket = NULL;
    handshake_free(link->handshake);
    link->handshake = NULL;
    framer_clear(&link->input);
    resender_clear(link->resender);
    event_del(link->tick);
}

static void destroy(struct link *link)
{
    disconnect(link);
    dialer_free(link->dialer);
    event_free(link->tick);
    resender_free(link->resender);
    json_decref(link->hello);
    json_decref(link->rejoin);
    free(link->trust.data);
    free(link);
}

static struct link *enter_callback(void *argument)
{
    struct link *link = argument;

    link->in_callback = true;
    return link;
}

static void leave_callback(struct link *link)
{
    link->in_callback = false;
    if (link->closed)
        destroy(link);
}

static void set_status(struct link *link, enum link_status status, const struct why *why)
{
    if (link->status == status)
        return;
    link->status = status;
    if (!link->closed)
        link->handlers.status(link->handlers.context, status, why);
}

static void fail(struct link *link, const struct why *why)
{
    disconnect(link);
    set_status(link, LINK_FAILED, why);
}

static void lose(struct link *link, const struct why *why)
{
    if (link->status == LINK_UP)
        link->down_since = clock_ms();
    if (link->status == LINK_CONNECTING || !link->dialer ||
        (link->give_up_seconds && clock_ms() - link->down_since > link->give_up_seconds * 1000LL)) {
        fail(link, why);
        return;
    }
    disconnect(link);
    dialer_start(link->dialer, link->back_off_ms);
    link->back_off_ms = link->back_off_ms ? 2 * link->back_off_ms : BACK_OFF_FIRST_MS;
    if (link->back_off_ms > BACK_OFF_MAX_MS)
        link->back_off_ms = BACK_OFF_MAX_MS;
    set_status(link, LINK_DOWN, why);
}

static void dial_again(struct link *link, bool with_tls)
{
    disconnect(link);
    link->skips_tls = !with_tls;
    dialer_start(link->dialer, 0);
}

static void write_message(void *context, const json_t *message)
{
    struct link *link = context;
    size_t length;
    char *line = message_line(message, &length);
    size_t sent = 0;

    /* Straight out if nothing is queued, so that a last request survives link_close(). */
    if (!(bufferevent_get_enabled(link->socket) & EV_WRITE))
        sent = handshake_write_now(link->socket, line, length);
    if (sent < length) {
        bufferevent_write(link->socket, line + sent, length - sent);
        bufferevent_enable(link->socket, EV_WRITE);
    }
    free(line);
}

static void ping(struct link *link)
{
    json_auto_t *request = request_new(REQUEST_PING);

    write_message(link, request);
}

static void tell(struct link *link, json_t *message)
{
    if (!link->closed)
        link->handlers.message(link->handlers.context, message);
}

static void warn_once(struct link *link, const struct why *why)
{
    if (link->has_warned)
        return;
    link->has_warned = true;
    if (link->warn)
        link->warn(link->warn_context, why->text);
    else
        command_failure(why);
}

/* Judges the answer to hello. False if that has ended the connection. */
static bool check_server(struct link *link, const json_t *answer)
{
    struct trust *trust = &link->trust;
    bool is_welcome = message_is(answer, "welcome");
    struct why why;

    if (!trust_answer(trust, answer, &why)) {
        fail(link, &why);
        return false;
    }
    if (trust_is_exposed(trust, answer, &why) ||
        (is_welcome && !trust_remember(trust, answer, &why)))
        warn_once(link, &why);
    if (is_welcome || !link->is_probing)
        return true;
    dial_again(link, trust_is_encrypted(trust));
    return false;
}

/* The owner gets the welcome before the seat is resumed, because signing in is not allowed inside a
 * match. */
static void on_welcome(struct link *link, json_t *welcome)
{
    set_status(link, LINK_UP, NULL);
    tell(link, welcome);
    if (link->rejoin && !link->closed)
        resender_send(link->resender, link->rejoin, REJOIN_ID);
}

static void remember_match(struct link *link, const json_t *message)
{
    const char *token = json_string_value(json_object_get(message, "token"));

    json_replace(&link->rejoin,
                 enter_request_write(token ? REQUEST_RESUME : REQUEST_WATCH,
                                     (struct enter_request){json_text(message, "match"), token}));
}

/* A move or a resignation that is sent again must not land in the next match. */
void link_forget_match(struct link *link)
{
    json_replace(&link->rejoin, NULL);
    resender_drop_moves(link->resender);
}

/* Keeps what a later connection will have to say again. */
static void follow(struct link *link, const json_t *message)
{
    if (resender_settle(link->resender, message) && json_is(message, "id", REJOIN_ID)) {
        if (message_is(message, "error"))
            json_replace(&link->rejoin, NULL);
        else
            ping(link); /* the pong marks the end of the catch-up */
    }
    if (message_is(message, "seated") || message_is(message, "watching"))
        remember_match(link, message);
    if (message_is(message, "over") || message_is(message, "left") ||
        json_flag(message, "match_gone"))
        link_forget_match(link);
}

/* A refused hello, a seat taken over and a kick are final; a busy server is worth another try. */
static void end_if_refused(struct link *link, const json_t *error)
{
    struct why why;

    why_set(&why, "%s", message_cause(error));
    if (message_is_error(error, ERROR_SERVER_FULL) ||
        (link->status != LINK_UP && message_is_error(error, ERROR_RATE_LIMITED)))
        lose(link, &why);
    else if (link->status != LINK_UP || message_is_error(error, ERROR_REPLACED) ||
             message_is_removal(error))
        fail(link, &why);
}

/* A full server cannot show who it is, so no other field of its refusal is believed. */
static void on_full_server(struct link *link, const json_t *error)
{
    json_auto_t *bare = message_error(ERROR_SERVER_FULL, message_cause(error));

    tell(link, bare);
    end_if_refused(link, bare);
}

static void handle(struct link *link, json_t *message)
{
    bool is_welcome = message_is(message, "welcome");

    if (link->status != LINK_UP && message_is_error(message, ERROR_SERVER_FULL)) {
        on_full_server(link, message);
        return;
    }
    /* Until a server has been checked, nothing else that it says is believed. */
    if (link->dialer && (is_welcome || link->status != LINK_UP) &&
        !((is_welcome || message_is(message, "error")) && check_server(link, message)))
        return;
    if (is_welcome) {
        on_welcome(link, message);
        return;
    }
    follow(link, message);
    tell(link, message);
    if (message_is(message, "error"))
        end_if_refused(link, message);
}

static void handle_lines(struct link *link)
{
    enum frame_status status;
    struct line line;
    struct why why;

    while (!link->closed && (status = framer_peek(&link->input, &line)) != FRAME_NEED_MORE) {
        json_auto_t *message =
            status == FRAME_LINE ? json_read_object(line.bytes, line.length, &why) : NULL;
        if (!message) {
            why_set(&why, "what answers there does not speak highwave's protocol; check the port");
            fail(link, &why);
            return;
        }
        framer_skip(&link->input);
        handle(link, message);
    }
}

static void on_readable(struct bufferevent *socket, void *argument)
{
    struct link *link = enter_callback(argument);
    char bytes[16384];

    for (size_t got; (got = bufferevent_read(socket, bytes, sizeof bytes)) > 0;)
        framer_feed(&link->input, bytes, got);
    link->silent_ticks = 0;
    handle_lines(link);
    leave_callback(link);
}

static void on_written(struct bufferevent *socket, void *unused)
{
    (void)unused;
    bufferevent_disable(socket, EV_WRITE);
}

static void on_closed(struct bufferevent *socket, short what, void *argument)
{
    struct link *link = enter_callback(argument);

    (void)socket, (void)what;
    lose(link, &(struct why){"the server closed the connection"});
    leave_callback(link);
}

/* A connection that lasts a whole tick resets the back-off; one that is cut at once does not. */
static void on_tick(evutil_socket_t unused, short what, void *argument)
{
    struct link *link = enter_callback(argument);

    (void)unused, (void)what;
    link->back_off_ms = 0;
    if (++link->silent_ticks == TICKS_TO_PING && link->socket) {
        ping(link);
    } else if (link->silent_ticks == TICKS_TO_DROP) {
        lose(link, &(struct why){"the server has stopped answering"});
    }
    leave_callback(link);
}

static void say_hello(struct link *link, bool with_secrets)
{
    json_auto_t *hello = json_copy(link->hello);

    link->is_probing = link->trust.has_password && !with_secrets;
    if (link->is_probing) {
        json_object_del(hello, "password");
        json_object_del(hello, "host_key");
    } else if (*link->trust.admission.text && json_object_get(hello, "password")) {
        json_object_set_new(hello, "admission", json_string(link->trust.admission.text));
    }
    write_message(link, hello);
}

static void attach(struct link *link, struct bufferevent *socket, const struct identity *identity)
{
    struct why why;
    enum trust_verdict verdict = trust_identity(&link->trust, identity, &why);

    link->socket = socket;
    if (verdict == TRUST_REFUSED) {
        fail(link, &why);
        return;
    }
    bufferevent_setcb(socket, on_readable, on_written, on_closed, link);
    bufferevent_disable(socket, EV_WRITE);
    bufferevent_enable(socket, EV_READ);
    say_hello(link, verdict == TRUST_KNOWN);
}

static void attach_plain(struct link *link, int socket)
{
    attach(link, allocated(bufferevent_socket_new(link->base, socket, BEV_OPT_CLOSE_ON_FREE)),
           &(struct identity){0});
}

/* A server that hangs up may have no TLS, or may just have stopped. So if it had TLS before, that
 * is no cause for alarm, and the next attempt is with TLS again. */
static void on_handshake(void *argument, const struct handshake_result *result)
{
    struct link *link = enter_callback(argument);
    struct why why = result->why;

    handshake_free(link->handshake);
    link->handshake = NULL;
    if (result->outcome == HANDSHAKE_DONE)
        attach(link, result->stream, &result->identity);
    else if (result->outcome == HANDSHAKE_NO_TLS ||
             (result->outcome == HANDSHAKE_CLOSED && !trust_expects_tls(&link->trust, &why)))
        dial_again(link, false);
    else
        lose(link, &why);
    leave_callback(link);
}

static void on_dialled(void *argument, int socket, const struct why *why)
{
    struct link *link = enter_callback(argument);
    bool with_tls = !link->skips_tls;

    link->skips_tls = false;
    link->silent_ticks = 0;
    if (socket < 0) {
        lose(link, why);
    } else {
        event_add_ms(link->tick, TICK_MS);
        trust_connected(&link->trust, socket);
        if (with_tls)
            link->handshake =
                handshake_start(link->base, socket, link->trust.address.host, on_handshake, link);
        else
            attach_plain(link, socket);
    }
    leave_callback(link);
}

static struct trust trust_of(const struct link_options *options)
{
    struct trust trust = {options->address,
                          .owner = options->on_stdin ? OWNER_US_UNPINNED : options->owner,
                          .has_password = options->password || options->host_key,
                          .data = options->data ? xstrdup(options->data) : NULL};

    text_clean(trust.server_id, sizeof trust.server_id,
               options->server_id ? options->server_id : "");
    return trust;
}

struct link *link_open(struct event_base *base, const struct link_options *options,
                       struct link_handlers handlers, struct why *why)
{
    struct link *link = xmalloc(sizeof *link);

    *link = (struct link){.base = base, .handlers = handlers, .input.limit = SERVER_LINE_MAX};
    link->resender = resender_new(base, write_message, link);
    link->give_up_seconds = options->give_up_seconds;
    link->trust = trust_of(options);
    link->warn = options->warn;
    link->warn_context = options->warn_context;
    link->tick = allocated(event_new(base, -1, EV_PERSIST, on_tick, link));
    link->hello = hello_request_write(
        (struct hello_request){options->name, options->password, options->bot, options->host_key});
    if (!link->hello) {
        why_set(why, "the name is not UTF-8 text");
        destroy(link);
        return NULL;
    }
    if (options->on_stdin) {
        evutil_make_socket_nonblocking(STDIN_FILENO);
        attach_plain(link, STDIN_FILENO);
    } else {
        link->dialer = dialer_new(base, &options->address, on_dialled, link);
        dialer_start(link->dialer, 0);
    }
    return link;
}

void link_close(struct link *link)
{
    if (link && link->in_callback)
        link->closed = true;
    else if (link)
        destroy(link);
}

bool link_send(struct link *link, json_t *request)
{
    static const char *const resent_if_busy[] = {"act",     "resign",           "resume", "watch",
                                                 "sign_in", "enter_tournament", NULL};
    json_auto_t *owned = request;

    if (link->status != LINK_UP || !link->socket || !owned)
        return false;
    if (text_listed(json_text(request, "type"), resent_if_busy))
        resender_send(link->resender, request, OWN_ID);
    else
        write_message(link, request);
    return true;
}

enum link_status link_status(const struct link *link)
{
    return link->status;
}

const char *link_match(const struct link *link)
{
    return json_string_value(json_object_get(link->rejoin, "match"));
}
