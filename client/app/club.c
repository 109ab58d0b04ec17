#include "client/app/club.h"

#include "client/app/words.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "proto/request_challenge.h"
#include "proto/request_tournament.h"

#include <stdlib.h>
#include <strings.h>

enum { REFRESH_MS = 250, RETRY_MS = 1000, CHALLENGES_MAX = 16 };

static void tell(struct club *club, enum club_news news)
{
    if (club->listener)
        club->listener(club->context, news);
}

static void refresh(struct club *club)
{
    club->is_stale = true;
    if (!evtimer_pending(club->refresh, NULL))
        event_active(club->refresh, 0, 0);
}

static void check_answer(void *context, const json_t *answer, const struct why *why)
{
    struct club *club = context;

    (void)answer, (void)why;
    if (!message_says_retry(club->lobby->message))
        return;
    club->is_stale = true;
    event_add_ms(club->refresh, RETRY_MS);
}

static void take_list(struct club *club, json_t **list, json_t *listed)
{
    check_answer(club, NULL, NULL);
    if (listed || !*list)
        json_replace(list, json_is_array(listed) ? json_incref(listed) : json_array());
    tell(club, CLUB_CHANGED);
}

static void on_people(void *club, const json_t *answer, const struct why *why)
{
    (void)why;
    take_list(club, &((struct club *)club)->people, json_object_get(answer, "players"));
}

static void on_tournaments(void *club, const json_t *answer, const struct why *why)
{
    (void)why;
    take_list(club, &((struct club *)club)->tournaments, json_object_get(answer, "tournaments"));
}

static void on_available(void *context, const json_t *answer, const struct why *why)
{
    struct club *club = context;

    check_answer(club, answer, why);
    club->is_available ^= message_says_retry(club->lobby->message);
}

static void on_refresh(evutil_socket_t unused, short what, void *context)
{
    struct club *club = context;
    const char *names[GAME_COUNT + 1] = {0};
    bool is_free = club->listener && !club->app->busy;

    (void)unused, (void)what;
    if (club->lobby->status != LINK_UP || club->lobby->server.revision < 2 ||
        (!club->is_stale && is_free == club->is_available))
        return;
    for (int i = 0; is_free && i < GAME_COUNT; i++)
        names[i] = games[i]->name;
    if (is_free != club->is_available)
        lobby_ask(club->lobby, be_available_request_write(names), on_available, club);
    lobby_ask(club->lobby, list_available_request_write(true), on_people, club);
    lobby_ask(club->lobby, list_tournaments_request_write(true), on_tournaments, club);
    club->is_stale = false;
    club->is_available = is_free;
    event_add_ms(club->refresh, REFRESH_MS);
}

static void drop_challenge(struct club *club, const char *code)
{
    json_t *challenge;
    size_t i;

    json_array_foreach (club->challenges, i, challenge) {
        if (!json_is(challenge, "match", code))
            continue;
        club->withdrawn = json_incref(challenge);
        json_array_remove(club->challenges, i);
        tell(club, CLUB_WITHDRAWN);
        json_decref(challenge);
        return;
    }
}

/* Whatever the answer, the user is listed under the right name from now on. */
static void on_signed_in(void *club, const json_t *answer, const struct why *why)
{
    (void)answer, (void)why;
    refresh(club);
}

static void on_link(struct club *club)
{
    bool is_up = club->lobby->status == LINK_UP;

    club->is_available = false;
    json_array_clear(club->challenges); /* they last as long as the connection */
    if (club->lobby->status == LINK_FAILED || (is_up && club->lobby->server.revision < 2)) {
        json_replace(&club->people, json_array());
        json_replace(&club->tournaments, json_array());
    } else if (is_up && club->who.kind == SEAT_PLAYER) {
        lobby_sign_in(club->lobby, club->who.name, on_signed_in, club);
    } else {
        refresh(club);
    }
    tell(club, CLUB_CHANGED);
}

static void on_news(void *context, enum lobby_news news)
{
    struct club *club = context;
    const json_t *message = club->lobby->message;

    if (news == LOBBY_LINK) {
        on_link(club);
    } else if (message_is(message, "challenge_withdrawn")) {
        drop_challenge(club, json_text(message, "match"));
    } else if (!message_is(message, "challenged")) {
        refresh(club);
    } else if (json_array_size(club->challenges) < CHALLENGES_MAX) {
        json_array_append_new(club->challenges, json_deep_copy(message));
        tell(club, CLUB_CHALLENGED);
    }
}

struct club *club_open(struct app *app, const struct server_target *server,
                       const struct seat_plan *who, club_listener *listener, void *context,
                       struct why *why)
{
    struct club *club = xmalloc(sizeof *club);

    *club = (struct club){app,
                          lobby_open_as(app, server, who->name, on_news, club, why),
                          *who,
                          .challenges = json_array(),
                          .refresh = allocated(evtimer_new(app->base, on_refresh, club)),
                          .listener = listener,
                          .context = context};
    app->busy_changed = club->refresh;
    if (club->lobby)
        return club;
    club_close(club);
    return NULL;
}

void club_close(struct club *club)
{
    if (!club)
        return;
    if (club->app->busy_changed == club->refresh)
        club->app->busy_changed = NULL;
    lobby_close(club->lobby);
    event_free(club->refresh);
    json_decref(club->people);
    json_decref(club->tournaments);
    json_decref(club->challenges);
    free(club);
}

/* One person may be here twice, in two windows. Two guests of one name cannot be told apart. */
const json_t *club_find(const struct club *club, const char *name, struct why *why)
{
    const json_t *person, *found = NULL;
    int count = 0;
    size_t i;

    json_array_foreach (club->people, i, person) {
        if (text_equal(text_format("#%d", json_int(person, "player", 0)).text, name))
            return person;
        if (strcasecmp(json_text(person, "name"), name) != 0)
            continue;
        if (json_flag(person, "recorded"))
            return person;
        found = person;
        count++;
    }
    if (club->lobby->status == LINK_FAILED)
        why_set(why, "%s", club->lobby->error.text);
    else if (club->lobby->server.revision == 1)
        why_set(why, "this server is too old to have challenges");
    else if (count > 1)
        why_set(why, "%d guests are called %s; the last of them is #%d", count, name,
                json_int(found, "player", 0));
    else
        why_set(why, "nobody called %s is here and free to play", name);
    return count == 1 ? found : NULL;
}

struct client_match *club_challenge(struct club *club, const json_t *person,
                                    const struct game *game, struct why *why)
{
    const char *first = json_string_value(json_array_get(json_object_get(person, "games"), 0));
    struct setup setup;

    if (!game && !(game = game_find(first ? first : "", why)))
        return NULL;
    setup_init(&setup, game, &club->app->preferences, NULL);
    setup.seats[0] = club->who;
    setup.seats[1].kind = SEAT_OPEN;
    setup.toss = true;
    setup.challenged = json_int(person, "player", -1);
    text_clean(setup.challenged_name, sizeof setup.challenged_name, json_text(person, "name"));

    struct client_match *match = client_match_create(club->app, &club->lobby->server, &setup, why);
    setup_clear(&setup);
    return match;
}

/* The caller owns it. */
static json_t *take_oldest(struct club *club, struct why *why)
{
    json_t *challenge = json_incref(json_array_get(club->challenges, 0));

    why_set(why, "nobody is challenging you");
    json_array_remove(club->challenges, 0);
    return challenge;
}

struct client_match *club_accept(struct club *club, struct why *why)
{
    json_auto_t *challenge = take_oldest(club, why);

    return challenge ? client_match_join(club->app, &club->lobby->server,
                                         json_text(challenge, "match"), NULL, &club->who, why)
                     : NULL;
}

bool club_decline(struct club *club, struct why *why)
{
    json_auto_t *challenge = take_oldest(club, why);

    if (challenge)
        lobby_ask(club->lobby, decline_request_write(json_text(challenge, "match")), check_answer,
                  club);
    return challenge != NULL;
}

struct phrase club_words_challenge(const json_t *challenge, bool withdrawn)
{
    const struct phrase name =
        text_format("%s%s", json_text(challenge, "from"), words_mark(challenge).text);
    const struct phrase match =
        text_format("%s (%s%s)", words_game(challenge),
                    json_flag(challenge, "rated") ? "rated; " : "", words_rules(challenge).text);

    return wording(withdrawn ? "challenge.withdrawn" : "challenge.from", name.text, match.text);
}

struct phrase club_words_games(const json_t *person)
{
    struct phrase list = {""};
    const json_t *name;
    size_t i;

    json_array_foreach (json_object_get(person, "games"), i, name) {
        const struct game *game =
            json_is_string(name) ? game_find(json_string_value(name), NULL) : NULL;
        if (game)
            list = text_format("%s%s%s", list.text, *list.text ? ", " : "", game->title);
    }
    return list;
}
