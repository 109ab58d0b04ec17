/* Being available, challenging and declining. */
#include "common/text.h"
#include "proto/request_challenge.h"
#include "server/caps.h"
#include "server/change.h"
#include "server/news.h"
#include "server/open_match.h"
#include "server/requests/host.h"
#include "server/requests/receipt.h"
#include "server/requests/seating.h"

static json_t *games_of(const struct connection *connection)
{
    json_t *names = json_array();

    for (int i = 0; games[i]; i++)
        if (connection->available_games & 1U << i)
            json_array_append_new(names, json_string(games[i]->name));
    return names;
}

bool handle_be_available(struct request *request)
{
    struct connection *from = request->from;
    unsigned game_bits;

    if (!be_available_request_read(request->body, &game_bits, &request->why))
        return false;
    if (game_bits != from->available_games) {
        from->available_games |= game_bits; /* so that stopping is news too */
        challenge_note_availability(from);
        from->available_games = game_bits;
    }
    connection_answer(from, json_pack("{ss so}", "type", "available", "games", games_of(from)));
    return true;
}

static bool is_oneself(const struct connection *other, const struct connection *asker)
{
    return other == asker || (asker->player_id && other->player_id == asker->player_id);
}

bool handle_list_available(struct request *request)
{
    const struct connection *other;
    bool notify;
    int more = 0;

    if (!list_available_request_read(request->body, &notify, &request->why))
        return false;

    json_t *list = json_array();
    TAILQ_FOREACH (other, &request->server->connections, in_server) {
        if (!challenge_is_available(other) || is_oneself(other, request->from))
            continue;
        if (json_array_size(list) == LISTED_PEOPLE_MAX)
            more++;
        else
            json_array_append_new(
                list, json_pack("{si ss sb sb so}", "player", challenge_player_number(other),
                                "name", other->player.name, "recorded", other->player.recorded,
                                "bot", other->player.bot, "games", games_of(other)));
    }
    request->from->wants_news |= notify ? NEWS_AVAILABLE : 0;
    connection_answer(request->from, json_pack("{ss so si}", "type", "available_players", "players",
                                               list, "more", more));
    return true;
}

static const struct connection *find_available(const struct server *server, int player)
{
    const struct connection *other;

    TAILQ_FOREACH (other, &server->connections, in_server)
        if (challenge_player_number(other) == player && challenge_is_available(other))
            return other;
    return NULL;
}

bool handle_challenge(struct request *request)
{
    struct match_record record = {.is_challenge = true};
    struct create_request create;
    int player;

    if (!challenge_request_read(request->body, &player, &create, &request->why))
        return false;
    enum repeat repeat = receipt_redeem(request, create.once, false);
    if (repeat != REPEAT_NONE)
        return repeat == REPEAT_ANSWERED;

    const struct connection *to = find_available(request->server, player);
    if (!to)
        return deny(request, ERROR_NOT_FOUND, "that player is no longer available");
    if (is_oneself(to, request->from))
        return refuse(&request->why, "you cannot challenge yourself");
    if (!(to->available_games & 1U << game_index(create.game)))
        return deny(request, ERROR_NOT_FOUND, "%s is not available for %s", to->player.name,
                    create.game->title);
    if (!request_check_not_muted(request))
        return false;
    if (!peer_may(request->from->peer, ALLOW_CHALLENGE))
        return deny(request, ERROR_RATE_LIMITED, "too many challenges; wait a little");
    if (!seating_create(request, &create, &record))
        return false;
    /* Only a person can be pestered. */
    peer_spend(request->from->peer, ALLOW_CHALLENGE, !to->player.bot);
    challenge_begin(match_find(request->server, record.code), to);
    return true;
}

/* Once the challenged connection has gone, the code is the only proof there is. */
static bool may_decline(const struct connection *asker, const struct match *match)
{
    const struct connection *to = connection_find(match->server, match->challenge.to);

    if (asker->match == match && asker->place != NO_PLACE)
        return false;
    if (!to)
        return true;

    const struct person challenged = person_of(to);
    return person_has(&challenged, asker);
}

bool handle_decline(struct request *request)
{
    struct connection *from = request->from;
    struct match *match;
    const char *code;

    if (!decline_request_read(request->body, &code, &request->why) ||
        !request_live_match(request, code, &match))
        return false;
    if (!match || match->referee)
        return deny(request, ERROR_NOT_FOUND, "that match has begun already");
    if (!match->record.is_challenge || !may_decline(from, match))
        return deny(request, ERROR_UNAUTHORIZED, "that match is no challenge to you");
    match->challenge.declined_by = from->number;
    peer_spend(match->peer, ALLOW_CHALLENGE, from->player.bot ? 0 : DECLINED_CHALLENGE_COST);
    change_answer(from, json_pack("{ss ss}", "type", "declined", "match", match->record.code),
                  NULL);
    open_match_cancel(match, text_format("%s declined the challenge", from->player.name).text,
                      true);
    return true;
}
