#include "client/app/files/seats.h"
#include "client/app/hosting.h"
#include "client/app/match/internal.h"

#include "common/text.h"

static json_t *entry_of(const struct client_match *match)
{
    const struct match_internal *internal = match->internal;
    json_auto_t *about = json_pack("{ss ss}", "match", match->code, "game", match->game->name);
    json_t *entry = seats_entry(&match->server, about);

    if (hosting_of(match->app, &match->server))
        json_object_set(entry, "hosting", match->app->hosting->options);
    if (match->muted)
        json_object_set_new(entry, "muted", json_true());
    json_object_set(entry, "players", json_object_get(match->state->stream.start, "players"));
    for (int i = 0; i < internal->seat_link_count; i++) {
        const struct seat_link *own = &internal->seat_links[i];
        if (own->state.seat != NO_SEAT && !own->request)
            seats_add_seat(entry, own->plan.name, own->plan.kind == SEAT_GUEST,
                           json_string_value(own->token));
    }
    return entry;
}

/* A tournament's entry leads back to its matches. */
void saved_keep(struct client_match *match)
{
    struct match_internal *internal = match->internal;
    struct why why;

    if (match->server.kind == SERVER_TEMPORARY || client_match_seat(match) == NO_SEAT ||
        !match->game || match->entry ||
        hosting_is_temporary(hosting_of(match->app, &match->server)))
        return;
    json_replace(&internal->saved, entry_of(match));
    internal->is_on_disk = seats_keep(internal->saved, &why);
    if (!internal->is_on_disk)
        client_match_note(match, "This match cannot be continued after an exit: %s.", why.text);
}

/* The caller owns it. */
static json_t *tournament_entry(const struct client_match *match)
{
    return *match->tournament ? seats_find_tournament(&match->server, match->tournament,
                                                      client_match_person(match)->name)
                              : NULL;
}

void saved_keep_mute(struct client_match *match)
{
    json_auto_t *entry = tournament_entry(match);

    if (match->internal->is_on_disk && match->internal->saved)
        saved_keep(match);
    if (!entry)
        return;
    json_object_set_new(entry, "muted_in", json_string(match->muted ? match->code : ""));
    seats_keep(entry, NULL);
}

void saved_recall_mute(struct client_match *match)
{
    json_auto_t *entry = tournament_entry(match);

    if (entry)
        match->muted = json_is(entry, "muted_in", match->code);
}

bool client_match_can_be_continued(const struct client_match *match)
{
    return match->internal->saved && match->internal->is_on_disk && match->ply >= 0 &&
           !client_match_stream(match, NO_SEAT)->over;
}

void saved_forget(struct client_match *match)
{
    if (match->internal->saved)
        seats_forget(match->internal->saved, NULL);
    json_replace(&match->internal->saved, NULL);
}

/* If a hosted match's folder or port is in use, its server is probably running already. */
bool client_match_find_server(struct app *app, const json_t *saved, struct server_target *server,
                              struct why *why)
{
    if (json_is(saved, "where", "solo"))
        return app_solo(app, server, why) &&
               (server->kind == SERVER_SOLO ||
                refuse(why, "another highwave is playing on this computer, and has its saved "
                            "matches; end that one first"));
    if (json_is(saved, "where", "hosted") && (app->hosting || json_object_get(saved, "hosting"))) {
        struct why cause;
        if (hosting_start_saved(app, json_object_get(saved, "hosting"),
                                json_text(saved, "password"), &cause)) {
            *server = app->hosting->server;
            return true;
        }
        if (cause.kind != WHY_FOLDER_LOCKED && cause.kind != WHY_PORT_TAKEN)
            return refuse(why, "%s", cause.text);
    }
    return seats_server(saved, server, why);
}

struct client_match *client_match_continue(struct app *app, const json_t *saved, struct why *why)
{
    const struct game *game = game_find(json_text(saved, "game"), why);
    const json_t *seats = json_object_get(saved, "seats");
    struct server_target server;

    if (!game || !client_match_find_server(app, saved, &server, why))
        return NULL;
    struct client_match *match = client_match_new(app, &server);
    match->game = game;
    match->muted = json_flag(saved, "muted");
    match->internal->saved = json_deep_copy(saved);
    for (size_t i = 0; i < json_array_size(seats) && i < SEATS; i++) {
        const json_t *seat = json_array_get(seats, i);
        struct seat_plan plan = {.kind = json_flag(seat, "guest") ? SEAT_GUEST : SEAT_PLAYER};
        text_clean(plan.name, sizeof plan.name, json_text(seat, "name"));
        if (!client_match_add_seat_link(
                match, &plan,
                enter_request_write(
                    REQUEST_RESUME,
                    (struct enter_request){json_text(saved, "match"), json_text(seat, "token")}),
                why))
            return NULL;
    }
    return match;
}
