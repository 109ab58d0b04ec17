/* Playing on from an earlier move of a match: taking back, and "play from here". */
#include "proto/request_learning.h"
#include "server/open_match.h"
#include "server/replay.h"
#include "server/requests/receipt.h"
#include "server/requests/seating.h"

#include <stdlib.h>

/* A fork's log will show a live match's secrets, so only the computer may be on the other side. */
static bool check_live(struct request *request, const char *token, struct fork_origin *origin)
{
    if (token && !request_place(request, origin->record, token, &origin->resigner))
        return false;
    return (origin->live->referee && match_faces_own_bot(origin->live, origin->resigner)) ||
           deny(request, ERROR_UNAUTHORIZED,
                "a live match can be forked only with a seat's token, against the computer");
}

static const struct seat_record *find_bot(const struct match_record *old, int preferred)
{
    if (seat_has_own_bot(&old->seats[preferred]))
        return &old->seats[preferred];
    return seat_has_own_bot(&old->seats[1 - preferred]) ? &old->seats[1 - preferred] : NULL;
}

static bool fill_seats(struct request *request, struct fork_request *asked,
                       const struct match_record *old, struct match_record *fork)
{
    int other = 1 - asked->seat;
    const struct seat_record *bot = asked->same_bot ? find_bot(old, other) : NULL;

    if (!fork_request_read_bots(request->body, old->game, asked, &request->why))
        return false;
    fork->seats[asked->seat] = seating_for_asker(request, asked->look);
    if (!bot)
        return !asked->bot_count || seating_add_bot(request, fork, asked->bots[0]);
    fork->seats[other] = *bot;
    fork->seats[other].token = secret_new();
    return true;
}

static bool find_position(struct request *request, int ply, struct fork_origin *origin)
{
    int newest = origin->live ? origin->live->referee->ply : origin->record->plies;

    if (ply > newest)
        return refuse_key(&request->why, "ply", "must be from 0 to %d", newest);
    request->work += ply / PLIES_PER_UNIT;
    if (!(origin->position = replay_to(request->server->store, origin->record, ply, NULL, NULL)))
        return request_store_failed(request);
    return origin->position->result == RESULT_NONE ||
           refuse(&request->why, "move %d ended the match, so fork at an earlier one", ply);
}

static bool open_fork(struct request *request, struct fork_request *asked,
                      struct fork_origin *origin)
{
    struct match_record fork = {
        .game = origin->record->game, .private = true, .creator = asked->seat};

    if ((origin->live && !check_live(request, asked->token, origin)) ||
        !fill_seats(request, asked, origin->record, &fork))
        return false;

    /* The live match's bot makes room for the fork's. */
    bool frees_bot = origin->live && origin->live->places[1 - origin->resigner].connection;
    if (!seating_check_room(request, record_is_full(&fork) && !frees_bot) ||
        !find_position(request, asked->ply, origin))
        return false;
    if (!open_match_fork(request->from, &fork, origin))
        return request_store_failed(request);
    receipt_stage(request->server, asked->once, fork.id, record_token(&fork, asked->seat));
    return true;
}

static bool check_leaves_nothing(struct request *request, const struct match *live)
{
    request->out_of_place = request->from->match && request->from->match != live;
    return !request->out_of_place ||
           refuse(&request->why, "\"fork\" is out of place: you are playing another match");
}

bool handle_fork(struct request *request)
{
    struct match_record finished = {0};
    struct fork_origin origin = {.resigner = NO_PLACE};
    struct fork_request asked;

    if (!fork_request_read(request->body, &asked, &request->why))
        return false;
    enum repeat repeat =
        request->from->match ? REPEAT_NONE : receipt_redeem(request, asked.once, false);
    if (repeat != REPEAT_NONE)
        return repeat == REPEAT_ANSWERED;

    bool ok = request_match(request, asked.match, &origin.live, &finished) &&
              check_leaves_nothing(request, origin.live);
    origin.record = origin.live ? &origin.live->record : &finished;
    ok = ok && open_fork(request, &asked, &origin);
    free(origin.position);
    record_clear(&finished);
    return ok;
}
