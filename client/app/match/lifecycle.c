#include "client/app/hosting.h"
#include "client/app/match/internal.h"
#include "common/memory.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void client_match_reset(struct client_match *match)
{
    struct match_internal *inside = match->inside;

    for (int seat = 0; seat < SEATS; seat++) {
        transcript_clear(&inside->seat_links[seat].stream);
        inside->seat_links[seat].may_move = inside->seat_links[seat].fetching_log = false;
        json_replace(&inside->seat_links[seat].decision, NULL);
        match->here[seat] = match->away[seat] = false;
    }
    while (match->note_count > 0)
        free(match->notes[--match->note_count].text);
    transcript_clear(&match->log);
    free(match->log_path);
    match->log_path = NULL;
    match->next_level = NULL;
    match->ply = -1;
    match->draw_offer = match->rematch_offer = NO_SEAT;
    inside->move_deadline = 0;
    inside->last_seat = 0;
}

struct client_match *client_match_new(struct app *app, const struct server_target *server)
{
    struct client_match *match = xmalloc(sizeof *match);

    *match = (struct client_match){.app = app, .server = *server};
    match->inside = xcalloc(1, sizeof *match->inside);
    match->notes = xcalloc(NOTES_MAX, sizeof *match->notes);
    client_match_reset(match);
    return match;
}

static void hang_up(struct client_match *match)
{
    for (int i = 0; i < SEATS; i++) {
        struct seat_link *seat_link = &match->inside->seat_links[i];
        link_close(seat_link->link);
        seat_link->link = NULL;
        seat_link->may_move = false;
    }
}

static void count_own_seats(const struct client_match *match, int count)
{
    if (match->server.kind == SERVER_HOSTED && match->app->hosting)
        match->app->hosting->own_seats = count;
}

static void destroy(struct client_match *match)
{
    struct match_internal *inside = match->inside;
    bool started = inside->seat_links[0].stream.start || json_object_get(inside->saved, "players");

    if (match->phase == CLIENT_WAITING && !started &&
        seat_link_send(&inside->seat_links[0], message_new("leave"), NULL))
        saved_forget(match);
    count_own_seats(match, 0);
    hang_up(match);
    client_match_reset(match);
    for (int i = 0; i < SEATS; i++) {
        json_decref(inside->seat_links[i].request);
        json_decref(inside->seat_links[i].token);
    }
    json_decref(inside->saved);
    setup_clear(&inside->setup);
    free(inside);
    free(match->notes);
    free(match);
}

void client_match_close(struct client_match *match)
{
    if (!match)
        return;
    match->inside->listener = NULL;
    match->inside->closed = true;
    if (!match->inside->in_callback)
        destroy(match);
}

void client_match_listen(struct client_match *match, match_listener *listener, void *context)
{
    match->inside->listener = listener;
    match->inside->context = context;
}

void client_match_tell(struct client_match *match, enum match_news news)
{
    count_own_seats(match, match->phase == CLIENT_PLAYING ? match->here[0] + match->here[1] : 0);
    if (match->inside->listener)
        match->inside->listener(match->inside->context, news);
}

void client_match_fail(struct client_match *match, const struct why *why)
{
    match->error = *why;
    match->phase = CLIENT_FAILED;
    match->link_down = false;
    hang_up(match);
    client_match_tell(match, NEWS_FAILED);
}

void client_match_add_note(struct client_match *match, bool chat, const char *text)
{
    if (match->note_count == NOTES_MAX) {
        free(match->notes[0].text);
        memmove(match->notes, match->notes + 1, --match->note_count * sizeof *match->notes);
    }
    match->notes[match->note_count++] = (struct match_note){match->ply, chat, xstrdup(text)};
    client_match_tell(match, NEWS_NOTE);
}

void client_match_note(struct client_match *match, const char *format, ...)
{
    struct why line;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    why_set(&line, "%s", line.text);
    client_match_add_note(match, false, line.text);
}

bool seat_link_send(struct seat_link *seat_link, json_t *request, const char *id)
{
    if (!seat_link->link) {
        json_decref(request);
        return false;
    }
    if (id)
        json_object_set_new(request, "id", json_string(id));
    return link_send(seat_link->link, request);
}

static struct client_match *enter_callback(const struct seat_link *seat_link)
{
    seat_link->match->inside->in_callback = true;
    return seat_link->match;
}

static void leave_callback(struct client_match *match)
{
    match->inside->in_callback = false;
    if (match->inside->closed)
        destroy(match);
}

static void on_message(void *context, json_t *message)
{
    struct seat_link *seat_link = context;
    struct client_match *match = enter_callback(seat_link);

    if (!enter_receive(seat_link, message) && !stream_receive(seat_link, message) &&
        !talk_receive(seat_link, message) && message_is(message, "error") &&
        link_status(seat_link->link) == LINK_UP && !message_is_error(message, ERROR_REPLACED)) {
        why_set(&match->error, "%s", message_cause(message));
        client_match_tell(match, NEWS_REFUSED);
    }
    leave_callback(match);
}

static void note_link(struct client_match *match)
{
    bool down = false;

    for (int i = 0; i < match->inside->seat_link_count; i++)
        down |= link_status(match->inside->seat_links[i].link) == LINK_DOWN;
    if (down == match->link_down)
        return;
    match->link_down = down;
    client_match_note(match, down ? "The connection is lost. Trying again..." : "Connected again.");
    client_match_tell(match, NEWS_CHANGED);
}

static void on_status(void *context, enum link_status status, const struct why *why)
{
    static const struct why died = {"this computer's private server has stopped"};
    struct seat_link *seat_link = context;
    struct client_match *match = enter_callback(seat_link);

    seat_link->may_move = false;
    if (status == LINK_FAILED && server_target_is_private(&match->server) &&
        local_server_has_died(&match->app->solo))
        why = &died;
    if (status != LINK_FAILED) {
        note_link(match);
    } else if (match->phase == CLIENT_OVER && match->log.over) {
        hang_up(match); /* the result is worth more to a screen than the failure */
        match->link_down = false;
        client_match_note(match, "Disconnected: %s.", why->text);
    } else {
        client_match_fail(match, why);
    }
    leave_callback(match);
}

bool client_match_add_seat_link(struct client_match *match, const struct seat_plan *plan,
                                json_t *request, struct why *why)
{
    struct seat_link *seat_link = &match->inside->seat_links[match->inside->seat_link_count++];
    const struct link_handlers handlers = {on_message, on_status, seat_link};

    *seat_link =
        (struct seat_link){.match = match, .plan = *plan, .request = request, .seat = NO_SEAT};
    seat_link->link = app_connect(match->app, &match->server, plan->name, handlers, why);
    if (seat_link->link)
        return true;
    destroy(match);
    return false;
}
