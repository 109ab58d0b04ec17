#include "server/challenge.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/change.h"
#include "server/news.h"
#include "server/open_match.h"

#include <stdlib.h>

enum {
    CHECK_MS = 1000,
    UNANSWERED_MS = 5 * 60000,
    AFTER_RESTART_MS = 30000,
    CHALLENGER_AWAY_MS = 15000, /* time to reload a page */
    UNAVAILABLE_MS = 3000,      /* time to close one connection and accept on another */
};

struct challenges {
    struct alarm *check; /* set while there are any */
    bool is_checking;
    int first_player_number;
};

struct notice {
    struct change change;
    char code[MATCH_CODE_SIZE];
};

bool challenge_is_available(const struct connection *connection)
{
    return connection->state == CONNECTION_READY && connection->available_games &&
           !connection->match;
}

int challenge_player_number(const struct connection *connection)
{
    return connection->server->challenges->first_player_number + connection->number;
}

void challenge_note_availability(const struct connection *connection)
{
    if (connection->available_games)
        news_note(connection->server, NEWS_AVAILABLE);
}

/* NULL while it stands. */
static const char *cause_of_lapse(struct match *match, int64_t now)
{
    struct challenge *challenge = &match->challenge;
    const struct connection *to = connection_find(match->server, challenge->to);
    int64_t away_since = match->places[match->record.creator].away_since;

    if (now >= challenge->lapses_at)
        return "the challenge was not answered";
    if (!challenge->to)
        return NULL;
    if (away_since && now - away_since >= CHALLENGER_AWAY_MS)
        return "the match was cancelled: its creator left";
    if (to && challenge_is_available(to))
        challenge->unavailable_since = 0;
    else if (!challenge->unavailable_since)
        challenge->unavailable_since = now;
    else if (now - challenge->unavailable_since >= UNAVAILABLE_MS)
        return "the player whom you challenged is no longer available";
    return NULL;
}

static void keep_checking(struct server *server)
{
    if (!server->challenges->is_checking)
        alarm_set(server->challenges->check, server_now(server) + CHECK_MS);
    server->challenges->is_checking = true;
}

static void on_check(void *argument)
{
    struct server *server = argument;
    struct match *match;

    server->challenges->is_checking = false;
    TAILQ_FOREACH (match, &server->open_matches, in_server) {
        if (!match->record.is_challenge)
            continue;
        const char *cause = match->busy ? NULL : cause_of_lapse(match, server_now(server));
        if (cause)
            open_match_cancel(match, cause, false);
        keep_checking(server);
    }
}

void challenges_start(struct server *server)
{
    struct rng dice = secret_rng();
    struct match *match;

    server->challenges = xmalloc(sizeof *server->challenges);
    *server->challenges = (struct challenges){
        .check = alarm_new(server, on_check, server),
        .first_player_number = rng_below(&dice, CONNECTION_NUMBER_MAX),
    };
    TAILQ_FOREACH (match, &server->open_matches, in_server)
        if (match->record.is_challenge) {
            match->challenge.lapses_at = server_now(server) + AFTER_RESTART_MS;
            keep_checking(server);
        }
}

void challenges_stop(struct server *server)
{
    if (!server->challenges)
        return;
    alarm_free(server->challenges->check);
    free(server->challenges);
}

static json_t *challenged_message(const struct match *match, const struct connection *to)
{
    struct match_record accepted = match->record;
    const struct player *from = &accepted.seats[accepted.creator].player;

    accepted.seats[1 - accepted.creator].player_id = to->player_id;
    return json_pack("{ss ss ss sb sb sb ss so}", "type", "challenged", "match", accepted.code,
                     "from", from->name, "recorded", from->recorded, "bot", from->bot, "rated",
                     rating_at_stake(&accepted) == RATED_YES, "game", accepted.game->name,
                     "settings", record_short_settings(&accepted));
}

static void send_notice(struct change *change, struct server *server, bool stored)
{
    const struct match *match = stored ? match_find(server, ((struct notice *)change)->code) : NULL;
    struct connection *to = match ? connection_find(server, match->challenge.to) : NULL;

    if (to)
        connection_send(to, challenged_message(match, to));
}

void challenge_begin(struct match *match, const struct connection *to)
{
    struct notice *notice = xmalloc(sizeof *notice);

    match->challenge =
        (struct challenge){to->number, .lapses_at = server_now(match->server) + UNANSWERED_MS};
    *notice = (struct notice){{NULL, send_notice}};
    text_clean(notice->code, sizeof notice->code, match->record.code);
    change_stage(match->server, &notice->change);
    keep_checking(match->server);
}

void challenge_end(const struct match *match)
{
    struct connection *to = connection_find(match->server, match->challenge.to);

    if (to && to->match != match && to->number != match->challenge.declined_by)
        connection_send(
            to, json_pack("{ss ss}", "type", "challenge_withdrawn", "match", match->record.code));
}
