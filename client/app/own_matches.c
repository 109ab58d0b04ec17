#include "client/app/own_matches.h"

#include "client/app/files/keys.h"
#include "client/app/files/seats.h"
#include "client/app/lobby.h"
#include "client/app/words.h"
#include "common/memory.h"
#include "common/os/clock.h"

#include <stdlib.h>

enum { TIMEOUT_MS = 2000 };

/* One server's part of a watch. A refresh lists the saved seats' matches, and then each name's. */
struct own_matches {
    struct app *app;
    struct lobby *lobby;
    json_t *names; /* still to be signed in as, in this refresh */
    json_t *asked; /* the seats that were sent with the request that is out */
    bool is_refreshing, changed, answered;
    own_matches_listener *listener;
    void *context;
    struct own_matches *next;
};

static void on_list(void *context, const json_t *answer, const struct why *why);

/* A seat of release 0.1 may have been bound to whoever first claimed its server's id. So a token
 * goes unasked only to a server that has been seen where the seat was taken. */
static bool was_seen_there(const struct server_target *server, const json_t *saved)
{
    json_auto_t *pins = pins_list(NULL);
    struct server_target there;

    return server->kind != SERVER_REMOTE ||
           (seats_server(saved, &there, NULL) &&
            (text_equal(address_text(&there.address).text, address_text(&server->address).text) ||
             json_is(pin_at_address(pins, &there.address), "server_id", server->server_id)));
}

static void ask_for_list(struct own_matches *watch)
{
    json_auto_t *list = seats_list(NULL), *seats = json_array();
    json_t *saved;
    size_t i;

    json_replace(&watch->asked, json_array());
    json_array_foreach (list, i, saved) {
        if (!json_is(saved, "server_id", watch->lobby->server.server_id) ||
            json_array_size(seats) == PAGE_MAX || !was_seen_there(&watch->lobby->server, saved))
            continue;
        json_array_append(watch->asked, saved);
        json_array_append_new(seats, json_pack("{ss ss}", "match", json_text(saved, "match"),
                                               "token", seats_token(saved)));
    }
    lobby_ask(watch->lobby, list_my_matches_request_write(seats, true), on_list, watch);
}

static void on_signed_in(void *watch, const json_t *answer, const struct why *why)
{
    (void)answer, (void)why;
    ask_for_list(watch);
}

static void ask_as_next_name(struct own_matches *watch)
{
    const char *name = json_string_value(json_array_get(watch->names, 0));

    if (name)
        lobby_sign_in(watch->lobby, name, on_signed_in, watch);
    else
        ask_for_list(watch);
    json_array_remove(watch->names, 0);
}

/* Spare keys are tried only once, since each wrong one counts against this address. */
static void begin_refresh(struct own_matches *watch)
{
    watch->is_refreshing = true;
    watch->changed = false;
    json_replace(&watch->names, keys_names(&watch->lobby->server, !watch->answered));
    ask_as_next_name(watch);
}

/* An entry has two seats for two people at one keyboard. */
static json_t *find_saved(const json_t *list, const char *token)
{
    json_t *saved;
    size_t i;

    json_array_foreach (list, i, saved)
        if (json_find(json_object_get(saved, "seats"), "token", token))
            return saved;
    return NULL;
}

/* Gives true if the match has started since it was saved. The file is read again, since a match
 * that is being played may have saved more after the question was asked. */
static bool keep_match(struct own_matches *watch, json_t *listed)
{
    json_auto_t *list = seats_list(NULL);
    const json_t *saved = find_saved(list, json_text(listed, "token"));
    json_t *players = json_object_get(listed, "players");
    bool is_news = json_is(listed, "status", "running") && !json_object_get(saved, "players");
    json_auto_t *entry = saved ? json_deep_copy(saved) : seats_entry(&watch->lobby->server, listed);
    json_t *status = json_copy(listed);

    if (!saved)
        seats_add_seat(entry,
                       json_text(json_array_get(players, json_int(listed, "seat", 0)), "name"),
                       false, json_text(listed, "token"));
    if (is_news)
        json_object_set(entry, "players", players);
    if (watch->lobby->server.kind == SERVER_REMOTE && json_is(entry, "where", "remote"))
        seats_set_server(entry, &watch->lobby->server);
    if (!json_equal(entry, saved))
        seats_keep(entry, NULL);
    json_object_set_new(status, "told_at", json_integer(clock_ms()));
    json_object_set_new(watch->app->listed_seats, json_text(listed, "token"), status);
    return is_news && saved;
}

/* Its entry leads back to the match. */
static bool is_of_saved_tournament(const json_t *listed)
{
    const char *code = json_text(listed, "tournament");
    json_auto_t *saved = *code ? seats_find(code, NULL) : NULL;

    return saved != NULL;
}

static const char *take_list(struct own_matches *watch, const json_t *matches)
{
    const char *started = NULL;
    json_t *each;
    size_t i;

    json_array_foreach (watch->asked, i, each) {
        const json_t *listed = json_find(matches, "token", seats_token(each));
        if (!listed || json_is(listed, "status", "finished"))
            seats_forget(each, NULL);
    }
    json_array_foreach (matches, i, each)
        if (!json_is(each, "status", "finished") && message_seat_of(each, "seat") != NO_SEAT &&
            !is_of_saved_tournament(each) && keep_match(watch, each))
            started = json_text(each, "match");
    return started;
}

/* A 0.1 server refuses the request, and the saved seats stay as they are. */
static void on_list(void *context, const json_t *answer, const struct why *why)
{
    struct own_matches *watch = context;
    const json_t *matches = json_object_get(answer, "matches");
    const char *started = json_is_array(matches) ? take_list(watch, matches) : NULL;

    (void)why;
    watch->is_refreshing = json_array_size(watch->names) > 0;
    watch->answered |= !watch->is_refreshing;
    if (watch->is_refreshing)
        ask_as_next_name(watch);
    else if (watch->changed)
        begin_refresh(watch);
    if (watch->listener)
        watch->listener(watch->context, started);
}

static void on_news(void *context, enum lobby_news news)
{
    struct own_matches *watch = context;

    (void)news;
    watch->changed = watch->lobby->status == LINK_UP;
    watch->answered |= watch->lobby->status == LINK_FAILED;
    if (watch->changed && !watch->is_refreshing)
        begin_refresh(watch);
}

static void add_server(struct own_matches **first, struct own_matches like,
                       const struct server_target *server)
{
    for (const struct own_matches *each = *first; each; each = each->next)
        if (text_equal(address_text(&each->lobby->server.address).text,
                       address_text(&server->address).text))
            return;

    struct own_matches *watch = xmalloc(sizeof *watch);
    *watch = like;
    watch->next = *first;
    if ((watch->lobby = lobby_open(like.app, server, on_news, watch, NULL)))
        *first = watch;
    else
        free(watch);
}

struct own_matches *own_matches_watch(struct app *app, const struct server_target *server,
                                      own_matches_listener *listener, void *context)
{
    const struct own_matches like = {app, .listener = listener, .context = context};
    json_auto_t *list = server ? NULL : seats_list(NULL);
    struct own_matches *first = NULL;
    struct server_target remote;
    const json_t *saved;
    size_t i;

    if (server)
        add_server(&first, like, server);
    json_array_foreach (list, i, saved)
        if (json_is(saved, "where", "remote") && seats_server(saved, &remote, NULL))
            add_server(&first, like, &remote);
    return first;
}

void own_matches_stop(struct own_matches *watch)
{
    for (struct own_matches *next; watch; watch = next) {
        next = watch->next;
        lobby_close(watch->lobby);
        json_decref(watch->names);
        json_decref(watch->asked);
        free(watch);
    }
}

static void on_timeout(evutil_socket_t unused, short what, void *context)
{
    (void)unused, (void)what, (void)context;
}

void own_matches_update(struct app *app, const struct server_target *server)
{
    struct own_matches *watch = own_matches_watch(app, server, NULL, NULL);
    struct event *timeout = allocated(evtimer_new(app->base, on_timeout, NULL));

    event_add_ms(timeout, TIMEOUT_MS);
    for (const struct own_matches *each = watch; each; each = each->next)
        while (!each->answered && evtimer_pending(timeout, NULL))
            event_base_loop(app->base, EVLOOP_ONCE);
    event_free(timeout);
    own_matches_stop(watch);
}

struct phrase own_matches_status(const struct app *app, const json_t *saved)
{
    const json_t *listed = json_object_get(app->listed_seats, seats_token(saved));
    int turn = message_seat_of(listed, "turn"), ms = json_int(listed, "ms_left", NO_LIMIT);
    const char *whose = turn == NO_SEAT                       ? "not started"
                        : turn == json_int(listed, "seat", 0) ? "your move"
                                                              : "their move";

    if (!listed || ms == NO_LIMIT)
        return text_format("%s", listed ? whose : "");
    ms = time_until(json_integer_value(json_object_get(listed, "told_at")) + ms, clock_ms());
    return text_format("%s, %s left", whose, words_duration(ms).text);
}

struct phrase own_matches_describe(const struct app *app, const json_t *saved)
{
    const struct phrase status = own_matches_status(app, saved);

    return text_format("%s%s%s", status.text, *status.text ? ": " : "", seats_describe(saved).text);
}
