#include "client/app/files/seats.h"
#include "client/app/hosting.h"
#include "client/app/notices.h"
#include "client/app/record_offer.h"
#include "client/app/tournament/internal.h"
#include "client/app/tournament/tournament_words.h"
#include "client/app/words.h"
#include "common/os/clock.h"

bool client_tournament_user_is(const struct client_tournament *tournament, const char *state)
{
    return text_equal(json_text(json_object_get(tournament->state, "you"), "state"), state);
}

/* Whoever uses this computer organizes it, under any name. */
void entry_load(struct client_tournament *tournament)
{
    struct tournament_internal *internal = tournament->internal;
    json_auto_t *list = seats_list_all(NULL);
    json_t *saved;
    size_t i;

    json_array_foreach (list, i, saved) {
        if (!seats_is_tournament(saved) || !json_is(saved, "match", tournament->code) ||
            !json_is(saved, "server_id", tournament->server.server_id))
            continue;
        if (*json_text(saved, "organizer_token"))
            text_clean(internal->organizer_token, sizeof internal->organizer_token,
                       json_text(saved, "organizer_token"));
        if (!text_equal(seats_name(saved), tournament->who.name))
            continue;
        text_clean(internal->token, sizeof internal->token, seats_token(saved));
        json_replace(&internal->saved, json_incref(saved));
    }
}

static void entry_save(struct client_tournament *tournament)
{
    struct tournament_internal *internal = tournament->internal;
    json_auto_t *about = json_pack("{ss ss}", "match", tournament->code, "game",
                                   json_text(tournament->state, "game"));
    json_auto_t *before =
        seats_find_tournament(&tournament->server, tournament->code, tournament->who.name);
    json_t *saved = seats_entry(&tournament->server, about);
    const struct hosting *hosting = hosting_of(tournament->app, &tournament->server);
    struct why why;

    json_object_set_new(saved, "title",
                        json_string(tournament_words_title(tournament->state).text));
    json_object_set(saved, "muted_in", json_object_get(before, "muted_in"));
    if (*internal->organizer_token)
        json_object_set_new(saved, "organizer_token", json_string(internal->organizer_token));
    if (hosting)
        json_object_set(saved, "hosting", hosting->options);
    seats_add_seat(saved, tournament->who.name, tournament->who.kind == SEAT_GUEST,
                   internal->token);
    json_replace(&internal->saved, saved);
    if (hosting_is_temporary(hosting))
        return;
    if (!seats_keep(saved, &why))
        notices_tell(
            tournament->app,
            text_format("This tournament cannot be continued after an exit: %s.", why.text).text);
}

void entry_forget(struct client_tournament *tournament)
{
    if (tournament->internal->saved)
        seats_forget(tournament->internal->saved, NULL);
    json_replace(&tournament->internal->saved, NULL);
}

void entry_stop_waiting(struct client_tournament *tournament)
{
    struct tournament_internal *internal = tournament->internal;

    client_match_close(internal->waiting);
    internal->waiting = NULL;
    internal->plays_on = false;
    event_del(internal->rest);
}

static void on_waiting_news(void *context, enum match_news news)
{
    struct client_tournament *tournament = context;
    struct tournament_internal *internal = tournament->internal;
    struct client_match *match = internal->waiting;

    client_tournament_refresh(tournament);
    if (news == NEWS_FAILED) {
        tournament->error = match->error;
        entry_stop_waiting(tournament);
        client_tournament_tell(tournament, TOURNAMENT_REFUSED);
    } else if (news == NEWS_NOTE && !match->entry && !match->link_down) {
        notices_tell(tournament->app, match->notes[match->note_count - 1].text); /* on signing in */
    } else if (match->phase != CLIENT_CONNECTING) {
        client_match_listen(match, NULL, NULL);
        internal->waiting = NULL;
        internal->skips_rest = false;
        tournament->paired = match;
        client_tournament_tell(tournament, TOURNAMENT_PAIRED);
    } else if (news == NEWS_CHANGED && match->entry) {
        text_clean(internal->token, sizeof internal->token, json_text(match->entry, "token"));
        entry_save(tournament);
    }
}

void client_tournament_enter(struct client_tournament *tournament)
{
    struct tournament_internal *internal = tournament->internal;

    internal->comes_back = internal->is_stepping_out;
    if (internal->is_stepping_out || json_is(tournament->state, "status", "finished"))
        return;
    /* The entry may have been paused from elsewhere, which only asking again undoes. */
    if (internal->waiting && internal->waiting->entry &&
        !client_tournament_user_is(tournament, "ready") &&
        !client_tournament_user_is(tournament, ""))
        entry_stop_waiting(tournament);
    if (internal->waiting || !tournament->state || tournament->has_failed)
        return;
    event_del(internal->rest);
    internal->waiting = client_match_await_pairing(
        tournament->app, &tournament->server, tournament->code,
        *internal->token ? internal->token : NULL, &tournament->who, &tournament->error);
    internal->plays_on = internal->waiting != NULL;
    if (internal->waiting)
        client_match_listen(internal->waiting, on_waiting_news, tournament);
}

static bool is_between_matches(const struct client_tournament *tournament)
{
    return tournament->internal->plays_on && !tournament->internal->waiting &&
           (client_tournament_user_is(tournament, "away") ||
            client_tournament_user_is(tournament, "done"));
}

bool client_tournament_is_resting(const struct client_tournament *tournament)
{
    return tournament->internal->plays_on && client_tournament_user_is(tournament, "away");
}

bool client_tournament_is_entering(const struct client_tournament *tournament)
{
    return tournament->internal->waiting && client_tournament_user_is(tournament, "");
}

void entry_on_rested(evutil_socket_t unused, short what, void *context)
{
    (void)unused, (void)what;
    if (is_between_matches(context))
        client_tournament_enter(context);
}

/* Resting must never cost a match, however short the time for a no-show. */
static void rest_if_due(struct client_tournament *tournament)
{
    struct tournament_internal *internal = tournament->internal;
    int64_t safe_ms = json_int(tournament->state, "no_show_seconds", 0) * INT64_C(1000) / 3;

    if (!is_between_matches(tournament))
        return;
    if (internal->skips_rest)
        event_add_ms(internal->rest, 0);
    else if (!evtimer_pending(internal->rest, NULL))
        event_add_ms(internal->rest,
                     safe_ms < TOURNAMENT_REST_MS ? (int)safe_ms : TOURNAMENT_REST_MS);
}

void client_tournament_end_rest(struct client_tournament *tournament)
{
    tournament->internal->skips_rest = true;
    rest_if_due(tournament);
}

enum tournament_news entry_follow(struct client_tournament *tournament, bool is_first)
{
    struct tournament_internal *internal = tournament->internal;
    bool is_out = client_tournament_user_is(tournament, "") ||
                  client_tournament_user_is(tournament, "paused") ||
                  client_tournament_user_is(tournament, "withdrawn");

    if (json_is(tournament->state, "status", "finished")) {
        entry_stop_waiting(tournament);
        entry_forget(tournament);
        return TOURNAMENT_CHANGED;
    }
    if (is_first && *internal->organizer_token)
        entry_save(tournament);
    if (is_first && internal->enters && !*internal->token &&
        record_offer_take(tournament->app, &tournament->server, &tournament->who))
        return TOURNAMENT_OFFER;
    if (is_first && (internal->enters || !is_out))
        client_tournament_enter(tournament);
    rest_if_due(tournament);
    return TOURNAMENT_CHANGED;
}

/* The waiting match is kept until now, since a pairing may have crossed the request. */
static void on_stepped_out(void *context, const json_t *answer, const struct why *why)
{
    struct client_tournament *tournament = context;

    tournament->internal->is_stepping_out = false;
    if (answer)
        entry_stop_waiting(tournament);
    if (tournament->internal->comes_back)
        client_tournament_enter(tournament);
    client_tournament_take_answer(tournament, answer, why);
}

static void step_out(struct client_tournament *tournament, enum request_type type)
{
    const struct tournament_request own = {tournament->code, tournament->internal->token};

    tournament->internal->is_stepping_out = true;
    tournament->internal->comes_back = false;
    lobby_ask(tournament->internal->lobby, tournament_request_write(type, own), on_stepped_out,
              tournament);
}

void client_tournament_pause(struct client_tournament *tournament)
{
    step_out(tournament, REQUEST_PAUSE_ENTRY);
}

void client_tournament_withdraw(struct client_tournament *tournament)
{
    step_out(tournament, REQUEST_WITHDRAW_ENTRY);
}

struct phrase client_tournament_cost_of_leaving(const struct client_tournament *tournament)
{
    if (!tournament->internal->plays_on || client_tournament_user_is(tournament, "done"))
        return (struct phrase){""};
    if (json_is(tournament->state, "format", "timed"))
        return text_format(
            "You stay entered, but are not paired until you continue the tournament.");
    return text_format("You stay entered, but are not called until you continue the tournament. "
                       "Keeping an opponent waiting for %s forfeits that match.",
                       words_duration(1000 * (json_int(tournament->state, "no_show_seconds", 0) %
                                              (NO_SHOW_SECONDS_MAX + 1)))
                           .text);
}
