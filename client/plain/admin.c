#include "client/plain/admin.h"

#include "client/plain/print.h"
#include "proto/request_host.h"

#include <limits.h>
#include <strings.h>

struct admin {
    struct app *app;
    const struct server_target *server;
    const struct admin_args *args;
    struct link *link;
    json_t *welcome, *answer;
    int last_id;
    bool failed;
    struct why why;
};

static void on_message(void *context, json_t *message)
{
    struct admin *admin = context;

    if (message_is(message, "welcome"))
        json_replace(&admin->welcome, json_incref(message));
    else if (json_int(message, "id", -1) == admin->last_id)
        json_replace(&admin->answer, json_incref(message));
}

/* An act is never sent again: after a restart its number may be someone else's. */
static void on_status(void *context, enum link_status status, const struct why *why)
{
    struct admin *admin = context;

    if (status != LINK_UP) {
        admin->failed = true;
        admin->why = *why;
    }
}

static bool wait_for(struct admin *admin, json_t *const *message)
{
    while (!*message && !admin->failed)
        event_base_loop(admin->app->base, EVLOOP_ONCE);
    return *message;
}

/* Sets `answer`, which lasts until the next request. */
static bool ask(struct admin *admin, enum request_type type, struct host_request fields)
{
    fields.host_key = admin->server->host_key;
    json_t *request = host_request_write(type, fields);

    if (!request)
        return refuse(&admin->why, "that is not UTF-8 text");
    json_replace(&admin->answer, NULL);
    json_object_set_new(request, "id", json_integer(++admin->last_id));
    link_send(admin->link, request);
    return wait_for(admin, &admin->answer) &&
           (!message_is(admin->answer, "error") ||
            refuse(&admin->why, "%s", message_cause(admin->answer)));
}

/* The list in the answer, less this program's own connection, which the caller owns; or NULL. */
static json_t *fetch(struct admin *admin, enum request_type type, const char *key)
{
    json_t *list = ask(admin, type, (struct host_request){0}) ? json_array() : NULL, *entry;
    size_t i;

    json_array_foreach (json_object_get(admin->answer, key), i, entry)
        if (list && !json_flag(entry, "you"))
            json_array_append(list, entry);
    return list;
}

/* The one entry with that number under `key`, or else all with that name. The caller owns them. */
static json_t *pick(const json_t *list, const char *key, const char *subject)
{
    json_t *named = json_array(), *entry;
    long number;
    size_t i;

    if (!text_to_typed_long(subject, 0, INT_MAX, &number))
        number = -1;
    json_array_foreach (list, i, entry) {
        if (json_int(entry, key, -2) == number) {
            json_decref(named);
            return json_pack("[O]", entry);
        }
        if (strcasecmp(json_text(entry, "name"), subject) == 0)
            json_array_append(named, entry);
    }
    return named;
}

static bool refuse_as_ambiguous(struct admin *admin, const json_t *entries, const char *key)
{
    const json_t *entry;
    size_t i;

    why_set(&admin->why, "more than one is called %s; give the number:", admin->args->subject);
    json_array_foreach (entries, i, entry)
        why_append(&admin->why, "%s %d (%s%s%s)", i ? "," : "", json_int(entry, key, 0),
                   *json_text(entry, "address") ? json_text(entry, "address") : "recorded",
                   *json_text(entry, "match") ? ", in " : "", json_text(entry, "match"));
    return false;
}

/* A person may have a lobby and a match open. On loopback, one address may be a whole tunnel. */
static bool is_one_person(const json_t *connections)
{
    const json_t *first = json_array_get(connections, 0), *other;
    const char *address = json_text(first, "address");
    int in_a_match = 0;
    size_t i;

    json_array_foreach (connections, i, other) {
        in_a_match += *json_text(other, "match") != '\0';
        if (i > 0 && (text_listed(address, (const char *[]){"127.0.0.1", "::1", NULL}) ||
                      !json_is(other, "address", address) ||
                      !json_is(other, "name", json_text(first, "name")) ||
                      json_flag(other, "recorded") != json_flag(first, "recorded")))
            return false;
    }
    return in_a_match <= 1;
}

/* The connections of the person who is the subject, which the caller owns; or NULL. */
static json_t *find_person(struct admin *admin)
{
    json_auto_t *all = fetch(admin, REQUEST_LIST_CONNECTIONS, "connections");
    json_auto_t *found = pick(all, "connection", admin->args->subject);

    if (all && json_array_size(found) == 0)
        why_set(&admin->why, "%s is not connected; 'highwave admin who' shows who is",
                admin->args->subject);
    else if (all && (is_one_person(found) || refuse_as_ambiguous(admin, found, "connection")))
        return json_incref(found);
    return NULL;
}

/* True if it has printed them as JSON Lines. */
static bool print_as_json(const struct admin *admin, const json_t *list)
{
    for (size_t i = 0; admin->args->json && i < json_array_size(list); i++) {
        json_dumpf(json_array_get(list, i), stdout, JSON_COMPACT | JSON_ENSURE_ASCII);
        putchar('\n');
    }
    return admin->args->json;
}

/* Each line ends with the name, so that no name can pass for another column. */
static bool list_people(struct admin *admin)
{
    json_auto_t *list = fetch(admin, REQUEST_LIST_CONNECTIONS, "connections");
    const json_t *entry;
    size_t i;

    if (!list || print_as_json(admin, list))
        return list;
    if (json_array_size(list) == 0)
        say("Nobody is connected.");
    else
        say("%6s  %-15s  %-15s  %-15s  %s", "Number", "Address", "Match", "Kind", "Name");
    json_array_foreach (list, i, entry) {
        const char *code = json_text(entry, "match");
        bool watches = *code && message_seat_of(entry, "seat") == NO_SEAT;
        const char *kind = json_flag(entry, "recorded") ? "recorded"
                           : json_flag(entry, "bot")    ? "bot"
                                                        : "guest";
        say("%6d  %-15s  %-15s  %-15s  %s", json_int(entry, "connection", 0),
            json_text(entry, "address"), text_format("%s%s", code, watches ? " watching" : "").text,
            text_format("%s%s", kind, json_flag(entry, "muted") ? ", muted" : "").text,
            json_text(entry, "name"));
    }
    if (json_int(admin->answer, "more", 0) > 0)
        say("And %d more.", json_int(admin->answer, "more", 0));
    return true;
}

static bool set_muted(struct admin *admin, bool muted)
{
    json_auto_t *found = find_person(admin);
    const json_t *entry;
    size_t i;

    json_array_foreach (found, i, entry)
        if (!ask(admin, REQUEST_MUTE,
                 (struct host_request){.connection = json_int(entry, "connection", 0),
                                       .undo = !muted}))
            return false;
    if (found)
        say("%s %s.", muted ? "Muted" : "Unmuted", json_text(json_array_get(found, 0), "name"));
    return found;
}

static bool mute(struct admin *admin)
{
    return set_muted(admin, true);
}

static bool unmute(struct admin *admin)
{
    return set_muted(admin, false);
}

static bool kick(struct admin *admin)
{
    json_auto_t *found = find_person(admin);
    const json_t *entry;
    size_t i;

    /* A client may close its other connections by itself, once one is kicked. */
    json_array_foreach (found, i, entry)
        if (!ask(admin, REQUEST_KICK,
                 (struct host_request){.connection = json_int(entry, "connection", 0)}) &&
            !(i > 0 && message_is_error(admin->answer, ERROR_NOT_FOUND)))
            return false;
    if (found)
        say("Kicked %s, who may come back.", json_text(json_array_get(found, 0), "name"));
    return found;
}

static bool ban(struct admin *admin)
{
    json_auto_t *found = find_person(admin);
    const json_t *person = json_array_get(found, 0);
    const char *name = json_text(person, "name"), *address = json_text(person, "address");
    const struct phrase time = text_duration(60LL * admin->args->minutes);

    if (!found || !ask(admin, REQUEST_KICK,
                       (struct host_request){.connection = json_int(person, "connection", 0),
                                             .ban_minutes = admin->args->minutes}))
        return false;

    const json_t *banned = json_object_get(admin->answer, "banned");
    if (json_flag(banned, "address"))
        say("Banned %s for %s, and so anyone else at %s.", name, time.text, address);
    else if (json_flag(banned, "player"))
        say("Banned the player %s for %s. They can come back as a guest, since you share the "
            "address %s.",
            name, time.text, address);
    else
        return refuse(&admin->why,
                      "%s was kicked but cannot be banned, as a guest at your own address, %s. "
                      "Mute them, or give the server a password",
                      name, address);
    return true;
}

static bool list_bans(struct admin *admin)
{
    json_auto_t *list = fetch(admin, REQUEST_LIST_BANS, "bans");
    const json_t *entry;
    size_t i;

    if (!list || print_as_json(admin, list))
        return list;
    if (json_array_size(list) == 0)
        say("Nobody is banned.");
    else
        say("%6s  %-15s  %-11s  %-8s  %s", "Number", "Address", "Time left", "Kind", "Name");
    json_array_foreach (list, i, entry)
        say("%6d  %-15s  %-11s  %-8s  %s", json_int(entry, "ban", 0), json_text(entry, "address"),
            text_duration(json_integer_value(json_object_get(entry, "ms_left")) / 1000).text,
            json_flag(entry, "player") ? "recorded" : "guest", json_text(entry, "name"));
    return true;
}

static bool unban(struct admin *admin)
{
    json_auto_t *all = fetch(admin, REQUEST_LIST_BANS, "bans");
    json_auto_t *found = pick(all, "ban", admin->args->subject);
    const json_t *entry = json_array_get(found, 0);

    if (!all)
        return false;
    if (!entry)
        return refuse(&admin->why, "%s is not banned; 'highwave admin bans' shows who is",
                      admin->args->subject);
    if (json_array_size(found) > 1)
        return refuse_as_ambiguous(admin, found, "ban");
    if (!ask(admin, REQUEST_LIFT_BAN, (struct host_request){.ban = json_int(entry, "ban", 0)}))
        return false;
    say("Lifted the ban of %s.", json_text(entry, "name"));
    return true;
}

/* A winner who is named must be connected to their seat. */
static bool find_winner(struct admin *admin, const char *code, int *seat)
{
    const char *winner = admin->args->winner;
    const json_t *entry;
    long number;
    int count = 0;
    size_t i;

    if (!winner || text_to_long(winner, 0, SEATS - 1, &number)) {
        *seat = winner ? (int)number : NO_SEAT;
        return true;
    }
    json_auto_t *all = fetch(admin, REQUEST_LIST_CONNECTIONS, "connections");
    json_array_foreach (all, i, entry)
        if (strcasecmp(json_text(entry, "match"), code) == 0 &&
            strcasecmp(json_text(entry, "name"), winner) == 0 &&
            message_seat_of(entry, "seat") != NO_SEAT) {
            *seat = message_seat_of(entry, "seat");
            count++;
        }
    return all && (count == 1 ||
                   refuse(&admin->why,
                          "%s called %s is at a seat of %s; give --winner 0 (who moved first) or 1",
                          count ? "more than one" : "nobody", winner, code));
}

static bool end(struct admin *admin)
{
    const struct phrase code = text_trimmed(admin->args->subject);
    struct host_request ruling = {.match = code.text, .counts = admin->args->counts};

    if (!find_winner(admin, code.text, &ruling.winner) || !ask(admin, REQUEST_END_MATCH, ruling))
        return false;
    say("Ended %s.", json_text(admin->answer, "match"));
    return true;
}

static bool announce(struct admin *admin)
{
    if (!ask(admin, REQUEST_ANNOUNCE, (struct host_request){.text = admin->args->subject}))
        return false;
    say("Announced.");
    return true;
}

/* A name may be too hard to type, so a connection's number will do. */
static bool clear_name(struct admin *admin)
{
    json_auto_t *all = fetch(admin, REQUEST_LIST_CONNECTIONS, "connections");
    json_auto_t *found = pick(all, "connection", admin->args->subject);
    const char *name = json_text(json_array_get(found, 0), "name");

    if (!all || !ask(admin, REQUEST_CLEAR_NAME,
                     (struct host_request){.name = *name ? name : admin->args->subject}))
        return false;
    say("%s is now %s.", json_text(admin->answer, "name"), json_text(admin->answer, "replacement"));
    return true;
}

static bool restore_name(struct admin *admin)
{
    if (!ask(admin, REQUEST_CLEAR_NAME,
             (struct host_request){.name = admin->args->subject, .undo = true}))
        return false;
    say("%s is %s again.", json_text(admin->answer, "replacement"),
        json_text(admin->answer, "name"));
    return true;
}

static bool make_link(struct admin *admin)
{
    const char *public_url = json_text(admin->welcome, "public_url");
    struct address web = admin->args->web;

    if (!*public_url && !*web.host)
        return refuse(&admin->why, "this server has no link to its page; start it with --http, "
                                   "or with --public-url if it requires TLS");
    if (!ask(admin, REQUEST_ISSUE_HOST_LINK, (struct host_request){0}))
        return false;
    web.is_web = true;
    say("%s#/host/%s", *public_url ? public_url : address_text(&web).text,
        json_text(admin->answer, "ticket"));
    fputs("Whoever opens it first, within ten minutes, is the host for 12 hours.\n", stderr);
    return true;
}

const struct admin_action admin_actions[] = {
    {"who", NULL, "who is connected, with their numbers", list_people},
    {"mute", "PERSON", "stop their chat and challenges, for a day", mute},
    {"unmute", "PERSON", "let them speak again", unmute},
    {"kick", "PERSON", "close their connection", kick},
    {"ban", "PERSON", "kick them, and keep them out for --minutes", ban},
    {"bans", NULL, "who is banned, and for how long", list_bans},
    {"unban", "PERSON", "lift a ban, by its name or number", unban},
    {"end", "CODE", "end a match; see --winner and --counts", end},
    {"announce", "TEXT", "tell everyone", announce},
    {"clear-name", "NAME", "replace a name everywhere", clear_name},
    {"restore-name", "NAME", "undo that", restore_name},
    {"link", NULL, "a one-time link to the host's page", make_link},
    {0},
};

const struct admin_action *admin_action_find(const char *name)
{
    for (const struct admin_action *action = admin_actions; action->name; action++)
        if (text_equal(action->name, name))
            return action;
    return NULL;
}

bool admin_action_check(const struct admin_action *action, bool has_subject, struct why *why)
{
    return has_subject == (action->subject != NULL) ||
           refuse(why, "%s takes %s", action->name, action->subject ? action->subject : "nothing");
}

bool admin_run(struct app *app, const struct server_target *server, const struct admin_args *args,
               struct why *why)
{
    struct admin admin = {app, server, args};
    const struct link_handlers handlers = {on_message, on_status, &admin};

    admin.link = app_connect(app, server, "host", handlers, &admin.why);
    bool ok = admin.link && wait_for(&admin, &admin.welcome) &&
              (json_int(admin.welcome, "revision", 1) >= 2 ||
               refuse(&admin.why, "this server is too old to be moderated")) &&
              args->action->run(&admin);
    link_close(admin.link);
    json_decref(admin.welcome);
    json_decref(admin.answer);
    *why = admin.why;
    return ok;
}
