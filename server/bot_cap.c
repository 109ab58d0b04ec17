#include "server/bot_cap.h"

#include "server/caps.h"
#include "server/connection.h"

enum { START_WORK = 50 }; /* what starting a process costs, in the units of scheduler.h */

/* The address of the person who plays the bot, or else of the match's creator. */
static struct peer *owner_of(const struct match *match)
{
    for (int seat = 0; seat < SEATS; seat++)
        if (match->places[seat].connection && !match->places[seat].connection->own_bot)
            return match->places[seat].connection->peer;
    return match->peer;
}

/* One that waits for room counts only against its own address, or it would keep out all others. */
static void count_promised(const struct server *server, const struct peer *peer, int *all, int *own)
{
    for (struct match *match = match_next(server, NULL); match; match = match_next(server, match)) {
        int promised = match->bot_is_staged;
        for (int seat = 0; seat < SEATS; seat++)
            promised += seat_has_own_bot(&match->record.seats[seat]) &&
                        (!match->referee || match->places[seat].start_bot_at);
        *all += match->waits_for_bot ? 0 : promised;
        *own += promised && owner_of(match) == peer ? promised : 0;
    }
}

bool bot_cap_admits(const struct server *server, const struct peer *peer, int wanted,
                    struct why *why)
{
    int all = server->bot_count + server->job_count + wanted;
    int own = peer_held(peer, HOLD_BOT) + wanted;

    if (server->config.lacks_bot)
        return refuse(why,
                      "there is no computer player: highwave-bot is not beside highwave-server");
    count_promised(server, peer, &all, &own);
    if (peer && own > BOTS_PER_ADDRESS)
        return refuse(why, "one address may have only %d of the server's bots", BOTS_PER_ADDRESS);
    return all <= BOTS_MAX || refuse(why, "all %d of the server's bots are playing", BOTS_MAX);
}

bool bot_cap_has_room_for(const struct match *match)
{
    int due = (match->places[0].start_bot_at != 0) + (match->places[1].start_bot_at != 0);

    return match->server->bot_count + match->server->job_count + due <= BOTS_MAX &&
           peer_held(owner_of(match), HOLD_BOT) + due <= BOTS_PER_ADDRESS;
}

void bot_cap_hold(const struct match *match, struct connection *bot)
{
    match->server->bot_count++;
    bot->bot_owner = owner_of(match);
    peer_hold(bot->bot_owner, HOLD_BOT);
    peer_spend(bot->bot_owner, ALLOW_URGENT_WORK, START_WORK);
}

void bot_cap_release(struct connection *bot)
{
    bot->server->bot_count--;
    peer_release(bot->bot_owner, HOLD_BOT);
}
