#include "client/app/moderation.h"

#include "common/memory.h"
#include "common/os/clock.h"

#include <stdlib.h>

enum { POLL_MS = 2000, MATCHES_MAX = 50 };

/* A guest who only shares a recorded player's name and address is listed apart once in a match. */
static bool is_same_person(const json_t *listed, const json_t *connection)
{
    const json_t *guest = json_flag(listed, "recorded") ? connection : listed;

    if (json_flag(listed, "own_bot") || json_flag(connection, "own_bot"))
        return json_int(listed, "connection", 0) == json_int(connection, "connection", 0);
    return json_is(listed, "name", json_text(connection, "name")) &&
           json_is(listed, "address", json_text(connection, "address")) &&
           (json_flag(listed, "recorded") == json_flag(connection, "recorded") ||
            !*json_text(guest, "match"));
}

static int weight_of(const json_t *connection)
{
    return 4 * json_flag(connection, "recorded") +
           2 * (message_seat_of(connection, "seat") != NO_SEAT) +
           (*json_text(connection, "match") != '\0');
}

/* A person also gets `idle`: the numbers of their connections that are in no match. */
static void add_connection(json_t *people, const json_t *connection)
{
    json_t *person = NULL, *listed;
    size_t i;

    json_array_foreach (people, i, listed)
        if (!person && is_same_person(listed, connection))
            person = listed;
    if (!person) {
        person = json_pack("{s[]}", "idle");
        json_array_append_new(people, person);
    }

    bool is_you = json_flag(person, "you") || json_flag(connection, "you");
    if (!json_object_get(person, "connection") || weight_of(connection) > weight_of(person))
        json_object_update(person, (json_t *)connection);
    json_object_set_new(person, "you", json_boolean(is_you));
    if (!*json_text(connection, "match"))
        json_array_append(json_object_get(person, "idle"),
                          json_object_get(connection, "connection"));
}

static void on_list(void *context, const json_t *answer, const struct why *why)
{
    struct moderation *moderation = context;
    const json_t *connection;
    size_t i;

    if (message_is(answer, "bans"))
        json_replace(&moderation->bans, json_incref(json_object_get(answer, "bans")));
    if (message_is(answer, "matches"))
        json_replace(&moderation->matches, json_incref(json_object_get(answer, "matches")));
    if (message_is(answer, "connections"))
        json_replace(&moderation->people, json_array());
    json_array_foreach (json_object_get(answer, "connections"), i, connection)
        add_connection(moderation->people, connection);
    /* A wrong key is not tried again, since each try counts against this address. */
    bool is_final = !answer && moderation->lobby->status != LINK_DOWN &&
                    !message_says_retry(moderation->lobby->message);
    if (!is_final)
        event_add_ms(moderation->poll, POLL_MS);
    moderation->listener(moderation->context, is_final ? why->text : NULL, NULL);
}

static void on_poll(evutil_socket_t unused, short what, void *context)
{
    struct moderation *moderation = context;
    const struct list_matches_request running = {MATCH_RUNNING, .limit = MATCHES_MAX};

    (void)unused, (void)what;
    lobby_ask(moderation->lobby, list_matches_request_write(running), on_list, moderation);
    lobby_ask_as_host(moderation->lobby, request_new(REQUEST_LIST_BANS), on_list, moderation);
    lobby_ask_as_host(moderation->lobby, request_new(REQUEST_LIST_CONNECTIONS), on_list,
                      moderation);
}

static void on_link(void *context, enum lobby_news news)
{
    struct moderation *moderation = context;

    (void)news;
    if (moderation->lobby->status != LINK_UP)
        json_replace(&moderation->people, NULL);
    moderation->listener(moderation->context, NULL, NULL);
}

struct moderation *moderation_open(struct app *app, const struct server_target *server,
                                   moderation_listener *listener, void *context, struct why *why)
{
    struct moderation *moderation = xmalloc(sizeof *moderation);

    *moderation = (struct moderation){
        lobby_open(app, server, on_link, moderation, why), .subjects = json_array(),
        .poll = allocated(evtimer_new(app->base, on_poll, moderation)), .listener = listener,
        .context = context};
    event_add_ms(moderation->poll, 0);
    if (moderation->lobby)
        return moderation;
    moderation_close(moderation);
    return NULL;
}

void moderation_close(struct moderation *moderation)
{
    if (!moderation)
        return;
    lobby_close(moderation->lobby);
    event_free(moderation->poll);
    json_decref(moderation->people);
    json_decref(moderation->bans);
    json_decref(moderation->matches);
    json_decref(moderation->subjects);
    free(moderation);
}

static struct phrase tell_kick(const json_t *answer, const char *name, bool wanted_ban)
{
    const json_t *banned = json_object_get(answer, "banned");
    bool address = json_flag(banned, "address"), player = json_flag(banned, "player");

    if (address || player)
        return text_format("%s is banned by %s%s%s.", name, address ? "address" : "",
                           address && player ? " and " : "", player ? "record" : "");
    return text_format("%s is removed, %s.", name,
                       wanted_ban ? "but not banned: a guest at your own address cannot be"
                                  : "and can come back");
}

static struct phrase tell_answer(const json_t *answer, const json_t *subject)
{
    const char *name = json_text(subject, "name");

    if (message_is(answer, "muted"))
        return text_format("%s %s.", name,
                           json_flag(answer, "muted") ? "is muted" : "can chat again");
    if (message_is(answer, "kicked"))
        return tell_kick(answer, name, json_flag(subject, "ban"));
    if (message_is(answer, "ban_lifted"))
        return text_format("The ban is lifted.");
    if (message_is(answer, "match_ended"))
        return text_format("Match %s is ended.", json_text(answer, "match"));
    if (message_is(answer, "name_cleared"))
        return text_format("%s is now called %s, everywhere.", json_text(answer, "name"),
                           json_text(answer, "replacement"));
    return text_format("%s", message_is(answer, "announced") ? "Announced." : "");
}

static void on_answer(void *context, const json_t *answer, const struct why *why)
{
    struct moderation *moderation = context;
    const struct phrase said = answer ? tell_answer(answer, json_array_get(moderation->subjects, 0))
                                      : text_format("%s", why->text);

    json_array_remove(moderation->subjects, 0);
    event_add_ms(moderation->poll, 0);
    moderation->listener(moderation->context, said.text, answer);
}

int moderation_find(const struct moderation *moderation, const json_t *person)
{
    const json_t *listed;
    size_t i;

    json_array_foreach (moderation->people, i, listed)
        if (is_same_person(listed, person) &&
            json_flag(listed, "recorded") == json_flag(person, "recorded"))
            return (int)i;
    return -1;
}

/* One may be gone already, by a ban or with the connection that was kicked first. */
static void on_idle_kicked(void *context, const json_t *answer, const struct why *why)
{
    (void)context, (void)answer, (void)why;
}

/* A terminal has several connections, and would stay in the lobby with the others. */
static void kick_idle(struct moderation *moderation, const json_t *person)
{
    const json_t *number;
    size_t i;

    json_array_foreach (json_object_get(person, "idle"), i, number) {
        const struct host_request kick = {.connection = (int)json_integer_value(number)};
        if (kick.connection != json_int(person, "connection", 0))
            lobby_ask_as_host(moderation->lobby, host_request_write(REQUEST_KICK, kick),
                              on_idle_kicked, NULL);
    }
}

/* Nothing waits for the link: after a restart, a connection's number may be someone else's. */
bool moderation_act(struct moderation *moderation, enum request_type type, struct host_request act,
                    const json_t *person, struct why *why)
{
    const json_t *listed =
        person ? json_array_get(moderation->people, moderation_find(moderation, person)) : NULL;

    if (moderation->lobby->status != LINK_UP)
        return refuse(why, "there is no connection to the server just now");
    if (person && !listed)
        return refuse(why, "%s is no longer connected", json_text(person, "name"));
    act.connection = json_int(listed, "connection", 0);
    json_array_append_new(
        moderation->subjects,
        json_pack("{ss sb}", "name", json_text(listed, "name"), "ban", act.ban_minutes > 0));
    lobby_ask_as_host(moderation->lobby, host_request_write(type, act), on_answer, moderation);
    if (type == REQUEST_KICK)
        kick_idle(moderation, listed);
    return true;
}

const json_t *moderation_seated(const struct moderation *moderation, const char *match, int seat)
{
    const json_t *listed = json_find(moderation->matches, "match", match), *person;
    size_t i;

    if (listed)
        return json_array_get(json_object_get(listed, "players"), seat);
    json_array_foreach (moderation->people, i, person)
        if (json_is(person, "match", match) && message_seat_of(person, "seat") == seat)
            return person;
    return NULL;
}

struct phrase moderation_words_person(const json_t *person)
{
    const char *match = json_text(person, "match");
    const char *doing = !*match                                      ? "here"
                        : message_seat_of(person, "seat") == NO_SEAT ? "watching "
                                                                     : "playing ";

    return text_format("%s%s%s%s", json_flag(person, "you") ? "you, " : "",
                       json_flag(person, "muted") ? "muted, " : "", doing, match);
}

struct phrase moderation_words_ban(const json_t *ban)
{
    const char *address = json_text(ban, "address");
    bool player = json_flag(ban, "player");

    return text_format(
        "%s: %s%s%s, for %s", json_text(ban, "name"), address, *address && player ? " and " : "",
        player ? "the recorded player" : "",
        text_duration(json_integer_value(json_object_get(ban, "ms_left")) / 1000).text);
}
