#include "client/app/hosting.h"
#include "client/app/match/internal.h"
#include "client/app/notices.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "proto/request_host.h"

#include <stdlib.h>
#include <string.h>

void client_match_reset(struct client_match *match)
{
    struct match_internal *internal = match->internal;

    for (int seat = 0; seat < SEATS; seat++) {
        internal->seat_links[seat].log_fetch = LOG_UNWANTED;
        internal->seat_links[seat].aid = AID_NONE;
        internal->seat_links[seat].knows_it_is_aided = false;
        json_replace(&internal->seat_links[seat].decision, NULL);
        match->here[seat] = false;
    }
    client_match_drop_notes(match, true);
    transcript_clear(&match->log);
    free(match->log_path);
    match->log_path = NULL;
    match->next_level = NULL;
    match->ply = -1;
    json_replace(&internal->saved, NULL); /* it stays on the disk if its log is not saved */
    match_state_clear(&internal->seat_links[1].state); /* the follower has yet to enter */

    internal->last_seat = 0;
}

struct client_match *client_match_new(struct app *app, const struct server_target *server)
{
    struct client_match *match = xmalloc(sizeof *match);

    *match = (struct client_match){.app = app, .server = *server};
    match->internal = xcalloc(1, sizeof *match->internal);
    match->notes = xcalloc(NOTES_MAX, sizeof *match->notes);
    match->state = &match->internal->seat_links[0].state;
    client_match_reset(match);
    return match;
}

static void hang_up(struct client_match *match)
{
    for (int i = 0; i < SEATS; i++) {
        struct seat_link *own = &match->internal->seat_links[i];
        link_close(own->link);
        own->link = NULL;
        own->is_back = false;
    }
}

static void count_own_seats(const struct client_match *match, int count)
{
    if (hosting_of(match->app, &match->server))
        match->app->hosting->own_seats = count;
}

static void count_as_busy(const struct client_match *match, bool busy)
{
    struct app *app = match->app;

    if (busy == match->internal->is_busy)
        return;
    match->internal->is_busy = busy;
    app->busy += busy ? 1 : -1;
    if (app->busy_changed)
        event_active(app->busy_changed, 0, 0);
}

static void destroy(struct client_match *match)
{
    struct match_internal *internal = match->internal;
    bool started = match->state->stream.start || json_object_get(internal->saved, "players");

    if (match->phase == CLIENT_WAITING && !started &&
        seat_link_send(&internal->seat_links[0], request_new(REQUEST_LEAVE), NULL))
        saved_forget(match);
    count_own_seats(match, 0);
    count_as_busy(match, false);
    hang_up(match);
    client_match_reset(match);
    for (int i = 0; i < SEATS; i++) {
        json_decref(internal->seat_links[i].request);
        json_decref(internal->seat_links[i].token);
        json_decref(internal->seat_links[i].unsent_chat);
        sign_in_clear(&internal->seat_links[i].sign_in);
        match_state_clear(&internal->seat_links[i].state);
    }
    json_decref(match->entry);
    setup_clear(&internal->setup);
    free(internal);
    free(match->notes);
    free(match);
}

void client_match_close(struct client_match *match)
{
    if (!match)
        return;
    match->internal->listener = NULL;
    match->internal->closed = true;
    if (!match->internal->in_callback)
        destroy(match);
}

void client_match_listen(struct client_match *match, match_listener *listener, void *context)
{
    match->internal->listener = listener;
    match->internal->context = context;
}

void client_match_tell(struct client_match *match, enum match_news news)
{
    count_own_seats(match, match->phase == CLIENT_PLAYING ? match->here[0] + match->here[1] : 0);
    count_as_busy(match, match->phase < CLIENT_OVER &&
                             (match->entry || client_match_seat(match) != NO_SEAT));
    if (match->internal->listener)
        match->internal->listener(match->internal->context, news);
}

void client_match_fail(struct client_match *match, const struct why *why)
{
    match->error = *why;
    match->phase = CLIENT_FAILED;
    match->link_down = false;
    hang_up(match);
    client_match_tell(match, NEWS_FAILED);
}

void client_match_drop_notes(struct client_match *match, bool all)
{
    int kept = 0;

    for (int i = 0; i < match->note_count; i++) {
        if (all || match->notes[i].by_opponent)
            free(match->notes[i].text);
        else
            match->notes[kept++] = match->notes[i];
    }
    match->note_count = kept;
}

void client_match_add_note(struct client_match *match, struct match_note note, const char *text)
{
    if (match->note_count == NOTES_MAX) {
        free(match->notes[0].text);
        memmove(match->notes, match->notes + 1, --match->note_count * sizeof *match->notes);
    }
    note.ply = match->ply;
    note.text = xstrdup(text);
    match->notes[match->note_count++] = note;
    client_match_tell(match, NEWS_NOTE);
}

bool seat_link_send(struct seat_link *own, json_t *request, const char *id)
{
    if (!own->link) {
        json_decref(request);
        return false;
    }
    if (id)
        json_object_set_new(request, "id", json_string(id));
    return link_send(own->link, request);
}

static struct client_match *enter_callback(const struct seat_link *own)
{
    own->match->internal->in_callback = true;
    return own->match;
}

static void leave_callback(struct client_match *match)
{
    match->internal->in_callback = false;
    if (match->internal->closed)
        destroy(match);
}

static void receive(struct seat_link *own, json_t *message)
{
    struct client_match *match = own->match;
    bool could_move = client_match_legal(match) != NULL;
    struct why why;
    unsigned changes = match_state_apply(&own->state, message, clock_ms(), &why);

    json_object_del(own->unsent_chat, json_text(message, "id"));
    if (changes & CHANGE_BROKEN) {
        why_prefix(&why, "the server's stream makes no sense: ");
        client_match_fail(match, &why);
    } else if (aid_receive(own, message) || enter_receive(own, message)) {
        return;
    } else if (!message_is(message, "error")) {
        follow_changes(own, message, changes, could_move);
    } else if (link_status(own->link) == LINK_UP && !message_is_error(message, ERROR_REPLACED) &&
               !message_is_removal(message)) {
        follow_refusal(own, message);
    }
}

static void on_message(void *context, json_t *message)
{
    struct seat_link *own = context;
    struct client_match *match = enter_callback(own);

    notices_receive(match->app, message);
    if (own->log_fetch == LOG_UNWANTED || !ending_receive_log(own, message))
        receive(own, message);
    /* The screens rely on having every state up to `ply`. */
    if (own->state.ply < match->ply && match->phase != CLIENT_FAILED)
        client_match_fail(
            match, &(struct why){"the server's stream makes no sense: it has left the match"});
    leave_callback(match);
}

static void note_link(struct client_match *match)
{
    bool down = false;

    for (int i = 0; i < match->internal->seat_link_count; i++)
        down |= link_status(match->internal->seat_links[i].link) == LINK_DOWN;
    if (down == match->link_down)
        return;
    match->link_down = down;
    match->down_since = clock_ms();
    const struct phrase deadline = client_match_return_deadline(match);
    client_match_note(match, "%s%s%s", wording(down ? "link.down" : "link.up", NULL, NULL).text,
                      *deadline.text ? " " : "", deadline.text);
    client_match_tell(match, NEWS_CHANGED);
}

static void on_status(void *context, enum link_status status, const struct why *why)
{
    static const struct why died = {"this computer's private server has stopped"};
    struct seat_link *own = context;
    struct client_match *match = enter_callback(own);

    own->is_back = false;
    own->log_fetch = LOG_UNWANTED;
    if (status == LINK_FAILED && server_target_is_private(&match->server) &&
        local_server_has_died(&match->app->solo))
        why = &died;
    if (status != LINK_FAILED) {
        note_link(match);
    } else if (match->phase == CLIENT_OVER && match->log.over) {
        hang_up(match); /* not a failure, so that the screen keeps showing the result */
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
    struct seat_link *own = &match->internal->seat_links[match->internal->seat_link_count++];
    const struct link_handlers handlers = {on_message, on_status, own};

    *own = (struct seat_link){.match = match,
                              .plan = *plan,
                              .request = request,
                              .state = MATCH_STATE_NONE,
                              .unsent_chat = json_object()};
    own->link = app_connect(match->app, &match->server, plan->name, handlers, why);
    if (own->link)
        return true;
    destroy(match);
    return false;
}
