/* Requests during a match: moves, resigning, claims, draws and chat. */

#include "server/match_change.h"
#include "server/presence.h"
#include "server/requests/request.h"
#include "server/stream.h"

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
    int64_t since = from->match->places[1 - from->place].away_since;
    int64_t wait_ms = since + CLAIM_AFTER_MS - clock_ms();

    if (!since)
        return refuse(&request->why, "the other player is not away");
    if (wait_ms > 0)
        return refuse(&request->why, "you may claim the win in %d seconds",
                      (int)(wait_ms / 1000 + 1));
    match_change_end(from->match, from, (enum result)from->place, END_ABANDONED);
    return true;
}

/* Each offer reaches the other player, so it is rationed like chat. */
static bool spend_chat(struct request *request)
{
    if (!peer_may(request->from->peer, ALLOW_CHAT))
        return deny(request, ERROR_RATE_LIMITED, "too many messages; slow down");
    peer_spend(request->from->peer, ALLOW_CHAT, 1);
    return true;
}

bool handle_offer_draw(struct request *request)
{
    struct connection *from = request->from;
    struct match *match = from->match;

    if (match->draw_offered_by == 1 - from->place) {
        match_change_end(match, from, RESULT_DRAW, END_AGREED);
        return true;
    }
    if (!spend_chat(request))
        return false;
    match->draw_offered_by = from->place;
    stream_tell(match, message_about_seat("draw_offered", from->place), from);
    return true;
}

bool handle_answer_draw(struct request *request)
{
    struct connection *from = request->from;
    struct match *match = from->match;
    bool accept = false;

    if (!answer_draw_request_read(request->body, &accept, &request->why))
        return false;
    if (match->draw_offered_by != 1 - from->place)
        return refuse(&request->why, "no draw is on offer");
    if (accept)
        return handle_offer_draw(request);
    match->draw_offered_by = NO_SEAT;
    stream_tell(match, message_about_seat("draw_declined", from->place), from);
    return true;
}

bool handle_chat(struct request *request)
{
    struct connection *from = request->from;
    const char *text = NULL, *once;

    if (!chat_request_read(request->body, &text, &once, &request->why))
        return false;

    if (!from->chat_match_id)
        return refuse(&request->why, "chat is for those in a match; join or watch one first");
    if (!spend_chat(request))
        return false;
    stream_tell_chat(request->server, from->chat_match_id,
                     json_pack("{ss ss so sb ss}", "type", "chat", "name", from->player.name,
                               "seat", message_seat(from->chat_seat), "recorded",
                               from->player.recorded, "text", text),
                     from);
    return true;
}
