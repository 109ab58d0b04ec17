#include "client/app/files/keys.h"
#include "client/app/match/internal.h"
#include "common/text.h"

static json_t *with_look(json_t *request, const struct seat_plan *plan)
{
    if (*plan->look)
        json_object_set_new(request, "look", json_string(plan->look));
    return request;
}

json_t *enter_create_request(struct client_match *match)
{
    const struct setup *setup = &match->inside->setup;
    json_t *request = json_pack("{ss ss sO sb}", "type", "create", "game", setup->game->name,
                                "settings", setup->settings, "private", setup->unlisted);
    int seat = !seat_plan_is_here(&setup->seats[0]);

    for (int each = 0; each < SEATS; each++)
        match->inside->bot_wanted[each] = setup->seats[each].kind == SEAT_COMPUTER;
    if (!seat_plan_is_here(&setup->seats[seat])) {
        json_object_set_new(request, "sit", json_false());
        return request;
    }
    json_object_set_new(request, "seat", json_integer(seat));
    return with_look(request, &setup->seats[seat]);
}

/* A level is remembered when a person takes on the computer. */
static void remember_level(struct app *app, const struct setup *setup)
{
    const char *remembered = app->preferences.games[game_index(setup->game)].level;

    for (int seat = 0; seat < SEATS; seat++) {
        const struct seat_plan *plan = &setup->seats[seat];
        if (plan->kind != SEAT_COMPUTER || !seat_plan_is_here(&setup->seats[1 - seat]) ||
            text_equal(plan->bot.level, remembered))
            continue;
        preferences_choose_level(&app->preferences, setup->game, plan->bot.level);
        preferences_save(&app->preferences, NULL);
    }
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
    struct setup *own = &match->inside->setup;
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

static json_t *request_by_code(const char *type, const char *text, struct why *why)
{
    char code[MATCH_CODE_SIZE];

    if (match_code_parse(text, code))
        return json_pack("{ss ss}", "type", type, "match", code);
    why_set(why, "'%.40s' is not a match's code, which is 6 to 16 letters and digits", text);
    return NULL;
}

static struct client_match *with_one_seat_link(struct app *app, const struct server_target *server,
                                               const struct seat_plan *plan, json_t *request,
                                               struct why *why)
{
    struct client_match *match = request ? client_match_new(app, server) : NULL;

    return match && client_match_add_seat_link(match, plan, request, why) ? match : NULL;
}

struct client_match *client_match_join(struct app *app, const struct server_target *server,
                                       const char *code, const struct game *game,
                                       const struct seat_plan *who, struct why *why)
{
    json_t *request = code ? request_by_code("join", code, why)
                           : json_pack("{ss ss}", "type", "join", "game", game->name);

    return with_one_seat_link(app, server, who, with_look(request, who), why);
}

struct client_match *client_match_watch(struct app *app, const struct server_target *server,
                                        const char *code, const char *name, struct why *why)
{
    const struct seat_plan watcher = watcher_named(name);

    return with_one_seat_link(app, server, &watcher, request_by_code("watch", code, why), why);
}

void enter_ask(struct seat_link *seat_link)
{
    if (seat_link->request)
        seat_link_send(seat_link, json_copy(seat_link->request), ID_ENTER);
}

/* False if the seat_link is to play as a guest. */
static bool sign_in(struct seat_link *seat_link)
{
    struct player_key key;
    struct why why;

    if (seat_link->plan.kind != SEAT_PLAYER)
        return false;
    if (!keys_find(&seat_link->match->server, seat_link->plan.name, &key, &why))
        client_match_note(seat_link->match, "Playing as a guest: %s.", why.text);
    return *key.text && seat_link_send(seat_link,
                                       json_pack("{ss ss ss}", "type", "sign_in", "name",
                                                 seat_link->plan.name, "key", key.text),
                                       ID_SIGN_IN);
}

static void on_welcome(struct seat_link *seat_link, const json_t *welcome)
{
    struct client_match *match = seat_link->match;
    const char *expected = json_text(match->inside->saved, "server_id");

    /* A token is a secret, and not for whichever server has the address now. */
    if (*expected && seat_link->request && !json_is(welcome, "server_id", expected)) {
        client_match_fail(match, &(struct why){"another server answers at that address now; if the "
                                               "match's has moved, give `continue` its --server"});
        return;
    }
    server_target_welcomed(&match->server, welcome);
    if (match->phase == CLIENT_OVER && seat_link_leads(seat_link) && !link_match(seat_link->link))
        stream_fetch_log(match);
    if (!sign_in(seat_link))
        enter_ask(seat_link);
}

/* A seat that is taken already stays what it was, recorded or not. */
static void on_signed_in(struct seat_link *seat_link, const json_t *answer)
{
    bool seated = link_match(seat_link->link) || message_is(seat_link->request, "resume");

    if (message_says_retry(answer)) {
        client_match_note(seat_link->match, "%s is not signed in yet: %s.", seat_link->plan.name,
                          message_cause(answer));
        return;
    }
    if (message_is_error(answer, ERROR_NOT_FOUND))
        keys_forget(&seat_link->match->server, seat_link->plan.name, NULL);
    if (message_is(answer, "error")) {
        seat_link->plan.kind = SEAT_GUEST;
        client_match_note(seat_link->match, "%s plays %sas a guest, unrecorded: %s.",
                          seat_link->plan.name, seated ? "any next match " : "",
                          message_cause(answer));
    }
    if (!seat_link->match->inside->closed)
        enter_ask(seat_link);
}

static void ask_for_bots(struct seat_link *seat_link)
{
    const struct match_internal *inside = seat_link->match->inside;

    for (int seat = 0; seat < SEATS; seat++) {
        const struct seat_plan *plan = &inside->setup.seats[seat];
        if (!inside->bot_wanted[seat])
            continue;
        json_t *request = json_pack("{ss si ss*}", "type", "add_bot", "seat", seat, "name",
                                    *plan->name ? plan->name : NULL);
        bot_options_write(&plan->bot, request);
        seat_link_send(seat_link, with_look(request, plan), ID_BOT);
    }
}

/* After a rematch of the leader's, the follower asks for the same with its own token. */
static void call_follower(struct client_match *match, const json_t *leaders_request)
{
    struct seat_link *follower = &match->inside->seat_links[1];

    if (!follower->link || follower->request)
        return;
    follower->request =
        message_is(leaders_request, "rematch")
            ? json_pack("{ss ss sO}", "type", "rematch", "match",
                        json_text(leaders_request, "match"), "token", follower->token)
            : with_look(json_pack("{ss ss}", "type", "join", "match", match->code),
                        &follower->plan);
    enter_ask(follower);
}

static void take_place(struct seat_link *seat_link, const json_t *answer)
{
    struct client_match *match = seat_link->match;
    json_auto_t *request = seat_link->request;
    int seat = json_int(answer, "seat", NO_SEAT);

    seat_link->request = NULL;
    json_replace(&seat_link->token, json_incref(json_object_get(answer, "token")));
    seat_link->seat = message_is(answer, "seated") && (seat == 0 || seat == 1) ? seat : NO_SEAT;
    if (seat_link_leads(seat_link) && match->phase == CLIENT_OVER)
        client_match_reset(match);
    if (match->phase == CLIENT_CONNECTING || match->phase == CLIENT_OVER)
        match->phase = CLIENT_WAITING;
    if (seat_link->seat != NO_SEAT)
        match->here[seat_link->seat] = true;
    if (!match->game)
        match->game = game_find(json_text(answer, "game"), NULL);
    text_clean(match->code, sizeof match->code, json_text(answer, "match"));
    if (seat_link_leads(seat_link) && !message_is(request, "resume"))
        call_follower(match, request);
}

static void on_entered(struct seat_link *seat_link, const json_t *answer)
{
    struct client_match *match = seat_link->match;

    if (seat_link->request)
        take_place(seat_link, answer);
    if (seat_link_leads(seat_link))
        ask_for_bots(seat_link);
    /* On a private server the match starts at once, and is saved then. */
    if (!server_target_is_private(&match->server) && !match->inside->saved)
        saved_keep(match);
    client_match_tell(match, NEWS_CHANGED);
}

/* Has the server refused, or ended, the seat_link's place in the match? */
static bool is_shut_out(const struct seat_link *seat_link, const json_t *error)
{
    const struct client_match *match = seat_link->match;

    if (json_is(error, "id", ID_ENTER))
        return !message_is(seat_link->request, "resume") || !message_says_retry(error);
    if (json_is(error, "id", ID_BOT))
        return true;
    return (match->phase == CLIENT_WAITING || match->phase == CLIENT_PLAYING) &&
           !seat_link->request && !seat_link->stream.over && !link_match(seat_link->link);
}

static bool on_error(struct seat_link *seat_link, const json_t *error)
{
    struct client_match *match = seat_link->match;
    struct why why;

    if (!is_shut_out(seat_link, error))
        return false;
    json_replace(&seat_link->request, NULL);
    if (match->phase == CLIENT_OVER)
        return false; /* only a rematch is refused */
    if (json_is(error, "id", ID_BOT))
        seat_link_send(seat_link, message_new("leave"), NULL);
    if (json_is(error, "id", ID_BOT) || message_is_error(error, ERROR_NOT_FOUND) ||
        message_is_error(error, ERROR_UNAUTHORIZED))
        saved_forget(match);
    why_set(&why, "%s", message_cause(error));
    client_match_fail(match, &why);
    return true;
}

bool enter_receive(struct seat_link *seat_link, json_t *message)
{
    if (message_is(message, "welcome"))
        on_welcome(seat_link, message);
    else if (json_is(message, "id", ID_SIGN_IN))
        on_signed_in(seat_link, message);
    else if (seat_link->fetching_log)
        return false;
    else if (message_is(message, "seated") || message_is(message, "watching"))
        on_entered(seat_link, message);
    else if (message_is(message, "bot_added"))
        seat_link->match->inside->bot_wanted[json_int(message, "seat", 0) == 1] = false;
    else
        return message_is(message, "error") && on_error(seat_link, message);
    return true;
}
