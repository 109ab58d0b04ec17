#include "client/app/match/internal.h"
#include "client/net/destination.h"
#include "proto/request_tournament.h"

/* A level is remembered when a person takes on the computer. */
static void remember_level(struct app *app, const struct setup *setup)
{
    for (int seat = 0; seat < SEATS; seat++)
        if (setup->seats[seat].kind == SEAT_COMPUTER && seat_plan_is_here(&setup->seats[1 - seat]))
            preferences_choose_level(&app->preferences, setup->game, setup->seats[seat].bot.level);
}

static struct seat_plan watcher_named(const char *name)
{
    struct seat_plan plan = {.kind = SEAT_PLAYER};

    text_clean(plan.name, sizeof plan.name, name);
    return plan;
}

struct client_match *client_match_create(struct app *app, const struct server_target *server,
                                         const struct setup *setup, struct why *why)
{
    if (!setup_check(setup, why))
        return NULL;

    struct client_match *match = client_match_new(app, server);
    struct setup *own = &match->internal->setup;
    struct rng coin = secret_rng();
    *own = *setup;
    own->settings = json_deep_copy(setup->settings);
    if (setup->toss && rng_below(&coin, 2)) {
        own->seats[0] = setup->seats[1];
        own->seats[1] = setup->seats[0];
    }
    match->game = setup->game;
    remember_level(app, setup);

    const struct seat_plan watcher = watcher_named(app->preferences.name);
    bool first = seat_plan_is_here(&own->seats[0]), second = seat_plan_is_here(&own->seats[1]);
    const struct seat_plan *leader = first ? &own->seats[0] : second ? &own->seats[1] : &watcher;
    if (!client_match_add_seat_link(match, leader, enter_create_request(match), why) ||
        (first && second && !client_match_add_seat_link(match, &own->seats[1], NULL, why)))
        return NULL;
    return match;
}

static struct client_match *enter_alone(struct app *app, const struct server_target *server,
                                        const struct seat_plan *plan, enum request_type type,
                                        struct enter_request enter, struct why *why)
{
    char code[MATCH_CODE_SIZE];

    if (enter.match && !destination_parse_code(enter.match, code, why))
        return NULL;
    enter.match = enter.match ? code : NULL;
    struct client_match *match = client_match_new(app, server);
    match->only_watches = type == REQUEST_WATCH;
    return client_match_add_seat_link(match, plan, enter_seat_request(type, enter), why) ? match
                                                                                         : NULL;
}

struct client_match *client_match_join(struct app *app, const struct server_target *server,
                                       const char *code, const struct game *game,
                                       const struct seat_plan *who, struct why *why)
{
    const struct enter_request join = {code, NULL, text_or_null(who->look), game ? game : games[0],
                                       .any_game = !game};

    return enter_alone(app, server, who, REQUEST_JOIN, join, why);
}

struct client_match *client_match_watch(struct app *app, const struct server_target *server,
                                        const char *code, const char *name, struct why *why)
{
    const struct seat_plan watcher = watcher_named(name);

    return enter_alone(app, server, &watcher, REQUEST_WATCH, (struct enter_request){code}, why);
}

struct client_match *client_match_await_pairing(struct app *app, const struct server_target *server,
                                                const char *tournament, const char *token,
                                                const struct seat_plan *who, struct why *why)
{
    const struct secret once = secret_new();
    struct client_match *match = client_match_new(app, server);
    json_t *request = tournament_request_write(
        REQUEST_ENTER_TOURNAMENT,
        (struct tournament_request){tournament, token, .look = text_or_null(who->look),
                                    .once = token ? NULL : once.text});

    return client_match_add_seat_link(match, who, request, why) ? match : NULL;
}
