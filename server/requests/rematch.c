/* Offering, accepting and declining a rematch. */
#include "server/rematch.h"

#include "common/text.h"
#include "server/open_match.h"
#include "server/requests/receipt.h"
#include "server/requests/seating.h"

typedef bool rematch_step(struct request *request, const struct enter_request *asked,
                          const struct match_record *old, int old_seat);

/* Checks that the asker played the finished match that the request names. */
static bool as_former_player(struct request *request, rematch_step *step)
{
    struct match_record old = {0};
    struct enter_request asked;
    int place;
    bool ok = enter_request_read(request->body, &asked, &request->why) &&
              request_finished_match(request, asked.match, &old) &&
              request_place(request, &old, asked.token, &place) &&
              (place_is_seat(place) ||
               refuse(&request->why, "a rematch is only for those who played the match")) &&
              (!*old.tournament || refuse(&request->why, "a tournament's match has no rematch")) &&
              step(request, &asked, &old, place);

    record_clear(&old);
    return ok;
}

/* These two return the rematch's id, or 0 for a refusal. */
static int64_t make_offer(struct request *request, const struct match_record *old, int seat,
                          const struct seat_record *sitter)
{
    json_auto_t *settings = record_settings(old);
    struct match_record record = {
        .game = old->game, .rematch_of = old->id, .private = old->private, .creator = seat};

    text_clean(record.rematch_of_code, sizeof record.rematch_of_code, old->code);
    record.seats[seat] = *sitter;
    if (seat_has_own_bot(&old->seats[seat])) {
        record.seats[1 - seat] = old->seats[seat];
        record.seats[1 - seat].token = secret_new();
    }
    return seating_open_match(request, &record, settings, NULL) ? record.id : 0;
}

static int64_t accept_offer(struct request *request, struct match *offered, int seat,
                            const struct seat_record *sitter)
{
    if (offered->busy)
        return request_defer(request);
    if (seat_is_taken(&offered->record.seats[seat]))
        return refuse(&request->why, "you have offered a rematch already");
    open_match_seat(offered, request->from, seat, sitter);
    return offered->record.id;
}

/* The old token serves as a second `once` while the rematch lasts, so that even a client with no
 * memory of asking gets its seat back. */
static bool ask_for_rematch(struct request *request, const struct enter_request *asked,
                            const struct match_record *old, int old_seat)
{
    enum repeat repeat = receipt_redeem(request, asked->once, false);

    if (repeat == REPEAT_NONE)
        repeat = receipt_redeem(request, asked->token, true);
    if (repeat != REPEAT_NONE)
        return repeat == REPEAT_ANSWERED;

    struct match *offered = rematch_find(request->server, old->id);
    const struct seat_record sitter =
        seating_for_asker(request, asked->look ? asked->look : old->seats[old_seat].player.look);
    int64_t id = offered ? accept_offer(request, offered, 1 - old_seat, &sitter)
                         : make_offer(request, old, 1 - old_seat, &sitter);
    if (!id)
        return false;
    receipt_stage(request->server, asked->once, id, sitter.token.text);
    receipt_stage(request->server, asked->token, id, sitter.token.text);
    return true;
}

bool handle_rematch(struct request *request)
{
    return as_former_player(request, ask_for_rematch);
}

/* The seats are swapped, so the opponent's offer has the decliner's old seat as its creator. */
static bool decline(struct request *request, const struct enter_request *asked,
                    const struct match_record *old, int old_seat)
{
    struct match *offered = rematch_find(request->server, old->id);

    (void)asked;
    if (offered && offered->busy)
        return request_defer(request);
    if (!offered || offered->record.creator != old_seat)
        return refuse(&request->why, "no rematch is on offer");
    open_match_decline(offered, request->from, old->seats[old_seat].player.name);
    return true;
}

bool handle_decline_rematch(struct request *request)
{
    return as_former_player(request, decline);
}
