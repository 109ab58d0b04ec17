#include "server/aid.h"

#include "common/memory.h"
#include "server/change.h"
#include "server/deadline.h"
#include "server/job.h"

struct aid_change {
    struct change change;
    struct match *match;
    int seat;
    json_t *answer;
};

static const struct seat_record *seat_of(const struct connection *connection)
{
    return connection->match && place_is_seat(connection->place)
               ? &connection->match->record.seats[connection->place]
               : NULL;
}

void aid_brief(struct connection *connection)
{
    const struct seat_record *seat = seat_of(connection);

    if (seat && seat->aided)
        connection_send(connection, message_new("aided"));
}

static bool write_aid(const struct change *base, struct store *store)
{
    const struct aid_change *change = (const struct aid_change *)base;

    return store_add_aid(store, change->match->record.id, change->seat);
}

static void finish_aid(struct change *base, struct server *server, bool stored)
{
    struct aid_change *change = (struct aid_change *)base;

    (void)server;
    change->match->busy = false;
    change->match->record.seats[change->seat].aided = stored;
    deadline_schedule(change->match);
    if (stored) {
        connection_answer(base->asker, change->answer);
        aid_brief(base->asker);
    } else {
        json_decref(change->answer);
        job_end(base->asker);
    }
}

void aid_answer(struct connection *asker, json_t *answer)
{
    const struct seat_record *seat = seat_of(asker);

    if (!seat || !seat->player_id || seat->aided || asker->match->record.rated != RATED_YES) {
        connection_answer(asker, answer);
        return;
    }

    struct aid_change *change = xmalloc(sizeof *change);
    *change =
        (struct aid_change){{write_aid, finish_aid, asker}, asker->match, asker->place, answer};
    asker->match->busy = true;
    change_stage(asker->server, &change->change);
}
