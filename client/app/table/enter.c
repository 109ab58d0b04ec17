#include "client/app/files/keys.h"
#include "client/app/table/inside.h"
#include "common/text.h"

static json_t *with_look(json_t *request, const struct seat_plan *plan)
{
    if (*plan->look)
        json_object_set_new(request, "look", json_string(plan->look));
    return request;
}

json_t *enter_create_request(struct table *table)
{
    const struct setup *setup = &table->inside->setup;
    json_t *request = json_pack("{ss ss sO sb}", "type", "create", "game", setup->game->name,
                                "settings", setup->settings, "private", setup->unlisted);
    int seat = !seat_plan_is_here(&setup->seats[0]);

    for (int each = 0; each < SEATS; each++)
        table->inside->bot_wanted[each] = setup->seats[each].kind == SEAT_COMPUTER;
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

struct table *table_create(struct app *app, const struct venue *venue, const struct setup *setup,
                           struct why *why)
{
    if (!setup_check(setup, why))
        return NULL;

    struct table *table = table_new(app, venue);
    struct setup *own = &table->inside->setup;
    struct rng coin = secret_rng();
    *own = *setup;
    own->settings = json_deep_copy(setup->settings);
    if (setup->toss && rng_below(&coin, 2)) {
        own->seats[0] = setup->seats[1];
        own->seats[1] = setup->seats[0];
    }
    table->game = setup->game;
    remember_level(app, setup);

    const struct seat_plan watcher = watcher_named(app->preferences.name);
    bool first = seat_plan_is_here(&own->seats[0]), second = seat_plan_is_here(&own->seats[1]);
    const struct seat_plan *leader = first ? &own->seats[0] : second ? &own->seats[1] : &watcher;
    if (!table_add_chair(table, leader, enter_create_request(table), why) ||
        (first && second && !table_add_chair(table, &own->seats[1], NULL, why)))
        return NULL;
    return table;
}

static json_t *request_by_code(const char *type, const char *text, struct why *why)
{
    char code[MATCH_CODE_SIZE];

    if (match_code_parse(text, code))
        return json_pack("{ss ss}", "type", type, "match", code);
    why_set(why, "'%.40s' is not a match's code, which is 6 to 16 letters and digits", text);
    return NULL;
}

static struct table *with_one_chair(struct app *app, const struct venue *venue,
                                    const struct seat_plan *plan, json_t *request, struct why *why)
{
    struct table *table = request ? table_new(app, venue) : NULL;

    return table && table_add_chair(table, plan, request, why) ? table : NULL;
}

struct table *table_join(struct app *app, const struct venue *venue, const char *code,
                         const struct game *game, const struct seat_plan *who, struct why *why)
{
    json_t *request = code ? request_by_code("join", code, why)
                           : json_pack("{ss ss}", "type", "join", "game", game->name);

    return with_one_chair(app, venue, who, with_look(request, who), why);
}

struct table *table_watch(struct app *app, const struct venue *venue, const char *code,
                          const char *name, struct why *why)
{
    const struct seat_plan watcher = watcher_named(name);

    return with_one_chair(app, venue, &watcher, request_by_code("watch", code, why), why);
}

void enter_ask(struct chair *chair)
{
    if (chair->request)
        chair_send(chair, json_copy(chair->request), ID_ENTER);
}

/* False if the chair is to play as a guest. */
static bool sign_in(struct chair *chair)
{
    struct player_key key;
    struct why why;

    if (chair->plan.kind != SEAT_PLAYER)
        return false;
    if (!keys_find(&chair->table->venue, chair->plan.name, &key, &why))
        table_note(chair->table, "Playing as a guest: %s.", why.text);
    return *key.text && chair_send(chair,
                                   json_pack("{ss ss ss}", "type", "sign_in", "name",
                                             chair->plan.name, "key", key.text),
                                   ID_SIGN_IN);
}

static void on_welcome(struct chair *chair, const json_t *welcome)
{
    struct table *table = chair->table;
    const char *expected = json_text(table->inside->saved, "server_id");

    /* A token is a secret, and not for whichever server has the address now. */
    if (*expected && chair->request && !json_is(welcome, "server_id", expected)) {
        table_fail(table, &(struct why){"another server answers at that address now; if the "
                                        "match's has moved, give `continue` its --server"});
        return;
    }
    venue_welcomed(&table->venue, welcome);
    if (table->phase == TABLE_OVER && chair_leads(chair) && !link_match(chair->link))
        stream_fetch_log(table);
    if (!sign_in(chair))
        enter_ask(chair);
}

/* A seat that is taken already stays what it was, recorded or not. */
static void on_signed_in(struct chair *chair, const json_t *answer)
{
    bool seated = link_match(chair->link) || message_is(chair->request, "resume");

    if (message_says_retry(answer)) {
        table_note(chair->table, "%s is not signed in yet: %s.", chair->plan.name,
                   message_cause(answer));
        return;
    }
    if (message_is_error(answer, ERROR_NOT_FOUND))
        keys_forget(&chair->table->venue, chair->plan.name, NULL);
    if (message_is(answer, "error")) {
        chair->plan.kind = SEAT_GUEST;
        table_note(chair->table, "%s plays %sas a guest, unrecorded: %s.", chair->plan.name,
                   seated ? "any next match " : "", message_cause(answer));
    }
    if (!chair->table->inside->closed)
        enter_ask(chair);
}

static void ask_for_bots(struct chair *chair)
{
    const struct table_inside *inside = chair->table->inside;

    for (int seat = 0; seat < SEATS; seat++) {
        const struct seat_plan *plan = &inside->setup.seats[seat];
        if (!inside->bot_wanted[seat])
            continue;
        json_t *request = json_pack("{ss si ss*}", "type", "add_bot", "seat", seat, "name",
                                    *plan->name ? plan->name : NULL);
        bot_options_write(&plan->bot, request);
        chair_send(chair, with_look(request, plan), ID_BOT);
    }
}

/* After a rematch of the leader's, the follower asks for the same with its own token. */
static void call_follower(struct table *table, const json_t *leaders_request)
{
    struct chair *follower = &table->inside->chairs[1];

    if (!follower->link || follower->request)
        return;
    follower->request =
        message_is(leaders_request, "rematch")
            ? json_pack("{ss ss sO}", "type", "rematch", "match",
                        json_text(leaders_request, "match"), "token", follower->token)
            : with_look(json_pack("{ss ss}", "type", "join", "match", table->code),
                        &follower->plan);
    enter_ask(follower);
}

static void take_place(struct chair *chair, const json_t *answer)
{
    struct table *table = chair->table;
    json_auto_t *request = chair->request;
    int seat = json_int(answer, "seat", NO_SEAT);

    chair->request = NULL;
    json_replace(&chair->token, json_incref(json_object_get(answer, "token")));
    chair->seat = message_is(answer, "seated") && (seat == 0 || seat == 1) ? seat : NO_SEAT;
    if (chair_leads(chair) && table->phase == TABLE_OVER)
        table_reset(table);
    if (table->phase == TABLE_CONNECTING || table->phase == TABLE_OVER)
        table->phase = TABLE_WAITING;
    if (chair->seat != NO_SEAT)
        table->here[chair->seat] = true;
    if (!table->game)
        table->game = game_find(json_text(answer, "game"), NULL);
    text_clean(table->code, sizeof table->code, json_text(answer, "match"));
    if (chair_leads(chair) && !message_is(request, "resume"))
        call_follower(table, request);
}

static void on_entered(struct chair *chair, const json_t *answer)
{
    struct table *table = chair->table;

    if (chair->request)
        take_place(chair, answer);
    if (chair_leads(chair))
        ask_for_bots(chair);
    /* On a private server the match starts at once, and is saved then. */
    if (!venue_is_private(&table->venue) && !table->inside->saved)
        saved_keep(table);
    table_tell(table, NEWS_CHANGED);
}

/* Has the server refused, or ended, the chair's place in the match? */
static bool is_shut_out(const struct chair *chair, const json_t *error)
{
    const struct table *table = chair->table;

    if (json_is(error, "id", ID_ENTER))
        return !message_is(chair->request, "resume") || !message_says_retry(error);
    if (json_is(error, "id", ID_BOT))
        return true;
    return (table->phase == TABLE_WAITING || table->phase == TABLE_PLAYING) && !chair->request &&
           !chair->stream.over && !link_match(chair->link);
}

static bool on_error(struct chair *chair, const json_t *error)
{
    struct table *table = chair->table;
    struct why why;

    if (!is_shut_out(chair, error))
        return false;
    json_replace(&chair->request, NULL);
    if (table->phase == TABLE_OVER)
        return false; /* only a rematch is refused */
    if (json_is(error, "id", ID_BOT))
        chair_send(chair, message_new("leave"), NULL);
    if (json_is(error, "id", ID_BOT) || message_is_error(error, ERROR_NOT_FOUND) ||
        message_is_error(error, ERROR_UNAUTHORIZED))
        saved_forget(table);
    why_set(&why, "%s", message_cause(error));
    table_fail(table, &why);
    return true;
}

bool enter_receive(struct chair *chair, json_t *message)
{
    if (message_is(message, "welcome"))
        on_welcome(chair, message);
    else if (json_is(message, "id", ID_SIGN_IN))
        on_signed_in(chair, message);
    else if (chair->fetching_log)
        return false;
    else if (message_is(message, "seated") || message_is(message, "watching"))
        on_entered(chair, message);
    else if (message_is(message, "bot_added"))
        chair->table->inside->bot_wanted[json_int(message, "seat", 0) == 1] = false;
    else
        return message_is(message, "error") && on_error(chair, message);
    return true;
}
