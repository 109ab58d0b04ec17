/* Requests during a match: moves, resigning and claims. */

#include "server/match_change.h"
#include "server/requests/request.h"

/* Enough passes of the loop to accept, read and serve a `resume` that has already arrived. */
enum { CLAIM_PASSES = 8 };

bool handle_act(struct request *request)
{
    struct match *match = request->from->match;
    const char *action = NULL;
    int ply;

    if (!act_request_read(request->body, &action, &ply, &request->why))
        return false;
    if (ply != ANY_PLY && ply != match->referee->ply)
        return deny(request, ERROR_STALE_PLY, "that answers ply %d, but the match is at ply %d",
                    ply, match->referee->ply);
    if (match_turn(match) != request->from->place)
        return deny(request, ERROR_NOT_YOUR_TURN, "it is the other seat's turn");
    request->code = ERROR_ILLEGAL_ACTION;
    return match_change_move(match, request->from, action, &request->why);
}

bool handle_resign(struct request *request)
{
    struct connection *from = request->from;

    match_change_end(from->match, from, (enum result)(1 - from->place), END_RESIGNED);
    return true;
}

bool handle_claim(struct request *request)
{
    struct connection *from = request->from;
    struct match_place *other = &from->match->places[1 - from->place];
    int64_t since = other->away_since;
    int64_t wait_ms = since + CLAIM_AFTER_MS - server_now(request->server);

    if (!since)
        return refuse(&request->why, "the other player is not away");
    if (wait_ms > 0)
        return refuse(&request->why, "you may claim the win in %d seconds",
                      (int)(wait_ms / 1000 + 1));
    if (other->claim_passes++ < CLAIM_PASSES)
        return request_defer(request);
    other->claim_passes = 0;
    match_change_end(from->match, from, (enum result)from->place, END_ABANDONED);
    return true;
}
