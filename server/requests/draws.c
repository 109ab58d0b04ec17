/* Offering a draw, and answering or withdrawing the offer. */
#include "server/match_change.h"
#include "server/requests/request.h"

bool handle_offer_draw(struct request *request)
{
    struct connection *from = request->from;

    if (from->match->record.draw_offered_by == 1 - from->place)
        match_change_end(from->match, from, RESULT_DRAW, END_AGREED);
    else if (request_spend_chat(request))
        match_change_draw_offer(from->match, from, from->place, "draw_offered");
    else
        return false;
    return true;
}

bool handle_answer_draw(struct request *request)
{
    struct connection *from = request->from;
    bool accept = false;

    if (!answer_draw_request_read(request->body, &accept, &request->why))
        return false;
    if (from->match->record.draw_offered_by != 1 - from->place)
        return refuse(&request->why, "no draw is on offer");
    if (accept)
        return handle_offer_draw(request);
    match_change_draw_offer(from->match, from, NO_SEAT, "draw_declined");
    return true;
}

bool handle_withdraw_draw(struct request *request)
{
    struct connection *from = request->from;

    if (from->match->record.draw_offered_by != from->place)
        return refuse(&request->why, "you have no offer of a draw standing");
    match_change_draw_offer(from->match, from, NO_SEAT, "draw_withdrawn");
    return true;
}
