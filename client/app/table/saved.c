#include "client/app/files/seats.h"
#include "client/app/hosting.h"
#include "client/app/table/inside.h"
#include "common/os/clock.h"
#include "common/text.h"

#include <string.h>

static const char *const places[] = {
    [VENUE_REMOTE] = "remote", [VENUE_HOSTED] = "hosted", [VENUE_SOLO] = "solo"};

static json_t *seats_of(const struct table_inside *inside)
{
    json_t *seats = json_array();

    for (const struct chair *chair = inside->chairs; chair < inside->chairs + SEATS; chair++)
        if (chair->seat != NO_SEAT && json_is_string(chair->token) && !chair->request)
            json_array_append_new(seats,
                                  json_pack("{ss sb sO}", "name", chair->plan.name, "guest",
                                            chair->plan.kind == SEAT_GUEST, "token", chair->token));
    return seats;
}

static json_t *entry_of(const struct table *table)
{
    const struct venue *venue = &table->venue;
    const struct hosting *hosting = table->app->hosting;
    const struct address_text address = address_text(&venue->address);
    bool private = venue_is_private(venue);

    return json_pack("{ss ss ss ss ss ss ss* ss* sO* sO* so}", "match", table->code, "game",
                     table->game->name, "saved", clock_timestamp().text, "where",
                     places[venue->kind], "server_id", venue->server_id, "server_name",
                     venue->server_name, "address", private ? NULL : address.text, "password",
                     private || !*venue->password ? NULL : venue->password, "hosting",
                     venue->kind == VENUE_HOSTED && hosting ? hosting->options : NULL, "players",
                     json_object_get(table_stream(table, NO_SEAT)->start, "players"), "seats",
                     seats_of(table->inside));
}

void saved_keep(struct table *table)
{
    struct table_inside *inside = table->inside;
    struct why why;

    if (table->venue.kind == VENUE_TEMPORARY || table_seat(table) == NO_SEAT || !table->game)
        return;
    json_replace(&inside->saved, entry_of(table));
    inside->is_on_disk = seats_keep(inside->saved, &why);
    if (!inside->is_on_disk)
        table_note(table, "This match cannot be continued after an exit: %s.", why.text);
}

bool table_can_be_continued(const struct table *table)
{
    return table->inside->saved && table->inside->is_on_disk && table->ply >= 0 &&
           !table_stream(table, NO_SEAT)->over;
}

void saved_forget(struct table *table)
{
    if (table->inside->saved)
        seats_forget(table->inside->saved, NULL);
    json_replace(&table->inside->saved, NULL);
}

/* If a hosted match's folder or port is in use, its server is probably running already.
 */
static bool find_venue(struct app *app, const json_t *saved, struct venue *venue, struct why *why)
{
    if (json_is(saved, "where", places[VENUE_SOLO]))
        return app_solo(app, venue, why) &&
               (venue->kind == VENUE_SOLO ||
                refuse(why, "another highwave is playing on this computer, and has its saved "
                            "matches; end that one first"));
    if (json_is(saved, "where", places[VENUE_HOSTED])) {
        struct why cause;
        if (hosting_start_saved(app, json_object_get(saved, "hosting"),
                                json_text(saved, "password"), &cause)) {
            *venue = app->hosting->venue;
            return true;
        }
        if (cause.kind != WHY_FOLDER_LOCKED && cause.kind != WHY_PORT_TAKEN)
            return refuse(why, "%s", cause.text);
    }
    if (!venue_parse(json_text(saved, "address"), venue, why))
        return false;
    snprintf(venue->password, sizeof venue->password, "%s", json_text(saved, "password"));
    return true;
}

struct table *table_continue(struct app *app, const json_t *saved, struct why *why)
{
    const struct game *game = game_find(json_text(saved, "game"), why);
    const json_t *seats = json_object_get(saved, "seats");
    struct venue venue;

    if (!game || !find_venue(app, saved, &venue, why))
        return NULL;
    struct table *table = table_new(app, &venue);
    table->game = game;
    table->inside->saved = json_deep_copy(saved);
    for (size_t i = 0; i < json_array_size(seats) && i < SEATS; i++) {
        const json_t *seat = json_array_get(seats, i);
        struct seat_plan plan = {.kind = json_flag(seat, "guest") ? SEAT_GUEST : SEAT_PLAYER};
        text_clean(plan.name, sizeof plan.name, json_text(seat, "name"));
        if (!table_add_chair(table, &plan,
                             json_pack("{ss ss ss}", "type", "resume", "match",
                                       json_text(saved, "match"), "token",
                                       json_text(seat, "token")),
                             why))
            return NULL;
    }
    return table;
}
