#include "client/app/files/seats.h"
#include "client/app/hosting.h"
#include "client/app/match/internal.h"
#include "common/os/clock.h"
#include "common/text.h"

static const char *const locations[] = {
    [SERVER_REMOTE] = "remote", [SERVER_HOSTED] = "hosted", [SERVER_SOLO] = "solo"};

static json_t *seats_of(const struct match_internal *internal)
{
    json_t *seats = json_array();

    for (const struct seat_link *own = internal->seat_links;
         own < internal->seat_links + internal->seat_link_count; own++)
        if (own->state.seat != NO_SEAT && json_is_string(own->token) && !own->request)
            json_array_append_new(seats,
                                  json_pack("{ss sb sO}", "name", own->plan.name, "guest",
                                            own->plan.kind == SEAT_GUEST, "token", own->token));
    return seats;
}

static json_t *entry_of(const struct client_match *match)
{
    const struct server_target *server = &match->server;
    const struct hosting *hosting = match->app->hosting;
    const struct phrase address = address_text(&server->address);
    bool private = server_target_is_private(server);

    return json_pack("{ss ss ss ss ss ss ss* ss* sO* sO* so}", "match", match->code, "game",
                     match->game->name, "saved", clock_timestamp().text, "where",
                     locations[server->kind], "server_id", server->server_id, "server_name",
                     server->server_name, "address", private ? NULL : address.text, "password",
                     private || !*server->password ? NULL : server->password, "hosting",
                     server->kind == SERVER_HOSTED && hosting ? hosting->options : NULL, "players",
                     json_object_get(client_match_stream(match, NO_SEAT)->start, "players"),
                     "seats", seats_of(match->internal));
}

void saved_keep(struct client_match *match)
{
    struct match_internal *internal = match->internal;
    struct why why;

    if (match->server.kind == SERVER_TEMPORARY || client_match_seat(match) == NO_SEAT ||
        !match->game)
        return;
    json_replace(&internal->saved, entry_of(match));
    internal->is_on_disk = seats_keep(internal->saved, &why);
    if (!internal->is_on_disk)
        client_match_note(match, "This match cannot be continued after an exit: %s.", why.text);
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

/* If a hosted match's folder or port is in use, its server is probably running already.
 */
static bool find_target(struct app *app, const json_t *saved, struct server_target *server,
                        struct why *why)
{
    if (json_is(saved, "where", locations[SERVER_SOLO]))
        return app_solo(app, server, why) &&
               (server->kind == SERVER_SOLO ||
                refuse(why, "another highwave is playing on this computer, and has its saved "
                            "matches; end that one first"));
    if (json_is(saved, "where", locations[SERVER_HOSTED])) {
        struct why cause;
        if (hosting_start_saved(app, json_object_get(saved, "hosting"),
                                json_text(saved, "password"), &cause)) {
            *server = app->hosting->server;
            return true;
        }
        if (cause.kind != WHY_FOLDER_LOCKED && cause.kind != WHY_PORT_TAKEN)
            return refuse(why, "%s", cause.text);
    }
    if (!server_target_parse(json_text(saved, "address"), server, why))
        return false;
    snprintf(server->password, sizeof server->password, "%s", json_text(saved, "password"));
    return true;
}

struct client_match *client_match_continue(struct app *app, const json_t *saved, struct why *why)
{
    const struct game *game = game_find(json_text(saved, "game"), why);
    const json_t *seats = json_object_get(saved, "seats");
    struct server_target server;

    if (!game || !find_target(app, saved, &server, why))
        return NULL;
    struct client_match *match = client_match_new(app, &server);
    match->game = game;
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
