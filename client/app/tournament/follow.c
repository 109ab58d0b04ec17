#include "client/app/files/seats.h"
#include "client/app/tournament/internal.h"
#include "client/app/tournament/tournament_words.h"
#include "client/net/destination.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/stored.h"

#include <stdlib.h>

enum { NEWEST_MATCHES = 200, REFRESH_MS = 200, RETRY_MS = 1000 };

void client_tournament_tell(struct client_tournament *tournament, enum tournament_news news)
{
    if (tournament->internal->listener)
        tournament->internal->listener(tournament->internal->context, news);
}

static void fail(struct client_tournament *tournament, const struct why *why)
{
    tournament->error = *why;
    tournament->has_failed = true;
    entry_stop_waiting(tournament);
    client_tournament_tell(tournament, TOURNAMENT_FAILED);
}

static struct phrase pair_key(int one, int other)
{
    return text_format("%d %d", one < other ? one : other, one < other ? other : one);
}

const json_t *client_tournament_meetings(const struct client_tournament *tournament, int one,
                                         int other)
{
    return json_object_get(tournament->internal->meetings, pair_key(one, other).text);
}

static void index_matches(struct client_tournament *tournament)
{
    json_t *meetings = json_object(), *match;
    size_t i;

    json_array_foreach (json_object_get(tournament->state, "matches"), i, match) {
        const struct phrase key =
            pair_key(tournament_match_entrant(match, 0), tournament_match_entrant(match, 1));
        json_array_append(stored_array(meetings, key.text), match);
    }
    json_replace(&tournament->internal->meetings, meetings);
}

/* The next refresh waits a millisecond for each match, so that a long list is fetched less often.
 */
static void take_state(struct client_tournament *tournament)
{
    struct tournament_internal *internal = tournament->internal;
    bool is_first = !tournament->state;

    json_replace(&tournament->state, internal->arriving);
    internal->arriving = NULL;
    internal->is_asking = false;
    tournament->told_at = clock_ms();
    index_matches(tournament);
    event_add_ms(internal->refresh,
                 REFRESH_MS + (int)json_array_size(json_object_get(tournament->state, "matches")));
    client_tournament_tell(tournament, entry_follow(tournament, is_first));
}

static lobby_answer on_page;

static void ask_for_page(struct client_tournament *tournament, int before)
{
    struct tournament_internal *internal = tournament->internal;
    const struct tournament_request get = {
        tournament->code, *internal->token ? internal->token : NULL, .before = before,
        .limit = internal->wants_all_matches ? 0 : NEWEST_MATCHES, .notify = !before};

    internal->is_asking = true;
    lobby_ask(internal->lobby, tournament_request_write(REQUEST_GET_TOURNAMENT, get), on_page,
              tournament);
}

/* A server that was restored from a backup may not know the token, or the tournament. */
static void on_page_refused(struct client_tournament *tournament, const struct why *why)
{
    struct tournament_internal *internal = tournament->internal;
    const json_t *error = internal->lobby->message;

    internal->is_asking = false;
    internal->is_stale = true;
    json_replace(&internal->arriving, NULL);
    if (message_is_error(error, ERROR_UNAUTHORIZED) && *internal->token) {
        *internal->token = '\0';
    } else if (error && !message_says_retry(error)) {
        if (message_is_error(error, ERROR_NOT_FOUND))
            entry_forget(tournament);
        fail(tournament, why);
        return;
    }
    event_add_ms(internal->refresh, RETRY_MS);
}

static void on_page(void *context, const json_t *answer, const struct why *why)
{
    struct client_tournament *tournament = context;
    struct tournament_internal *internal = tournament->internal;

    if (!answer) {
        on_page_refused(tournament, why);
        return;
    }

    int next = tournament_add_page(&internal->arriving, answer);
    if (internal->wants_all_matches && next)
        ask_for_page(tournament, next);
    else
        take_state(tournament);
}

static void on_refresh(evutil_socket_t unused, short what, void *context)
{
    struct client_tournament *tournament = context;
    struct tournament_internal *internal = tournament->internal;

    (void)unused, (void)what;
    if (!internal->is_stale || internal->is_asking || tournament->has_failed ||
        !*tournament->code || internal->lobby->status != LINK_UP)
        return;
    internal->is_stale = false;
    ask_for_page(tournament, 0);
}

void client_tournament_refresh(struct client_tournament *tournament)
{
    tournament->internal->is_stale = true;
    if (!evtimer_pending(tournament->internal->refresh, NULL))
        event_active(tournament->internal->refresh, 0, 0);
}

void client_tournament_want_all_matches(struct client_tournament *tournament, bool wanted)
{
    tournament->internal->wants_all_matches = wanted;
    event_del(tournament->internal->refresh);
    client_tournament_refresh(tournament);
}

void client_tournament_take_answer(void *context, const json_t *answer, const struct why *why)
{
    struct client_tournament *tournament = context;

    client_tournament_refresh(tournament);
    if (answer)
        return;
    tournament->error = *why;
    client_tournament_tell(tournament, TOURNAMENT_REFUSED);
}

/* With no answer at all, the request is sent again when the link is back. */
static void on_created(void *context, const json_t *answer, const struct why *why)
{
    struct client_tournament *tournament = context;
    struct tournament_internal *internal = tournament->internal;

    if (answer) {
        json_replace(&internal->creation, NULL);
        text_clean(tournament->code, sizeof tournament->code, json_text(answer, "tournament"));
        text_clean(internal->organizer_token, sizeof internal->organizer_token,
                   json_text(answer, "token"));
        client_tournament_refresh(tournament);
    } else if (internal->lobby->message) {
        fail(tournament, why);
    }
}

static void on_welcome(struct client_tournament *tournament)
{
    struct tournament_internal *internal = tournament->internal;

    tournament->server = internal->lobby->server;
    if (internal->creation)
        lobby_ask(internal->lobby, json_copy(internal->creation), on_created, tournament);
    else if (!tournament->state && seat_plan_is_here(&tournament->who))
        entry_load(tournament);
}

static void on_lobby_news(void *context, enum lobby_news news)
{
    struct client_tournament *tournament = context;
    const struct lobby *lobby = tournament->internal->lobby;

    tournament->link_down = lobby->status == LINK_DOWN;
    if (news == LOBBY_LINK && lobby->status == LINK_UP)
        on_welcome(tournament);
    client_tournament_refresh(tournament);
    if (lobby->status == LINK_FAILED)
        fail(tournament, &lobby->error);
    else if (lobby->status == LINK_UP && lobby->server.revision < 2)
        fail(tournament, &(struct why){TOO_OLD_FOR_TOURNAMENTS});
    else if (news == LOBBY_LINK)
        client_tournament_tell(tournament, TOURNAMENT_CHANGED);
}

static struct client_tournament *connect_to(struct app *app, const struct server_target *server,
                                            const struct seat_plan *who, bool enters,
                                            struct why *why)
{
    struct client_tournament *tournament = xmalloc(sizeof *tournament);
    struct tournament_internal *internal = xmalloc(sizeof *internal);

    *tournament = (struct client_tournament){app, *server, *who, .internal = internal};
    *internal = (struct tournament_internal){
        .lobby = lobby_open_as(app, server, who->name, on_lobby_news, tournament, why),
        .refresh = allocated(evtimer_new(app->base, on_refresh, tournament)),
        .rest = allocated(evtimer_new(app->base, entry_on_rested, tournament)),
        .enters = enters};
    if (internal->lobby)
        return tournament;
    client_tournament_close(tournament);
    return NULL;
}

struct client_tournament *client_tournament_open(struct app *app,
                                                 const struct server_target *server,
                                                 const char *code, const struct seat_plan *who,
                                                 bool enters, struct why *why)
{
    char exact[MATCH_CODE_SIZE];
    struct client_tournament *tournament =
        destination_parse_code(code, exact, why) ? connect_to(app, server, who, enters, why) : NULL;

    if (tournament)
        text_clean(tournament->code, sizeof tournament->code, exact);
    return tournament;
}

struct client_tournament *client_tournament_instead(const struct client_match *match,
                                                    struct why *why)
{
    return client_tournament_open(match->app, &match->server, match->tournament,
                                  client_match_person(match), !match->only_watches, why);
}

struct client_tournament *client_tournament_create(struct app *app,
                                                   const struct server_target *server,
                                                   const struct tournament_plan *plan,
                                                   const struct seat_plan *who, struct why *why)
{
    json_auto_t *request = tournament_plan_request(plan, why);
    struct client_tournament *tournament =
        request ? connect_to(app, server, who, json_flag(plan->options, "play"), why) : NULL;

    if (tournament)
        tournament->internal->creation = json_incref(request);
    return tournament;
}

struct client_tournament *client_tournament_continue(struct app *app, const json_t *saved,
                                                     struct why *why)
{
    struct seat_plan who = seat_plan_of_user(&app->preferences);
    struct server_target server;

    if (json_flag(json_array_get(json_object_get(saved, "seats"), 0), "guest"))
        who.kind = SEAT_GUEST;
    if (!seat_plan_set_name(&who, seats_name(saved), why) ||
        !client_match_find_server(app, saved, &server, why))
        return NULL;
    return client_tournament_open(app, &server, json_text(saved, "match"), &who, false, why);
}

void client_tournament_listen(struct client_tournament *tournament, tournament_listener *listener,
                              void *context)
{
    tournament->internal->listener = listener;
    tournament->internal->context = context;
}

void client_tournament_close(struct client_tournament *tournament)
{
    if (!tournament)
        return;

    struct tournament_internal *internal = tournament->internal;
    client_match_close(internal->waiting);
    lobby_close(internal->lobby);
    event_free(internal->refresh);
    event_free(internal->rest);
    json_decref(internal->creation);
    json_decref(internal->saved);
    json_decref(internal->arriving);
    json_decref(internal->meetings);
    json_decref(tournament->state);
    free(internal);
    free(tournament);
}
