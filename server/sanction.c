#include "server/sanction.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/change.h"
#include "server/connection.h"

#include <time.h>

struct sanction_change {
    struct change change;
    struct sanction sanction;
    bool lifts;
};

static void append(void *context, const struct sanction *sanction)
{
    struct sanctions *sanctions = context;

    sanctions->list = xrealloc(sanctions->list, (sanctions->count + 1) * sizeof *sanction);
    sanctions->list[sanctions->count++] = *sanction;
    if (sanction->id > sanctions->last_id)
        sanctions->last_id = sanction->id;
}

bool sanctions_load(struct server *server, struct why *why)
{
    return store_each_sanction(server->store, append, &server->sanctions) ||
           refuse(why, "the bans in %s cannot be read (%s)", server->config.data,
                  store_error(server->store));
}

int64_t sanction_seconds_left(const struct sanction *sanction)
{
    int64_t now = time(NULL);

    return sanction->expires > now ? sanction->expires - now : 0;
}

static bool write_change(const struct change *base, struct store *store)
{
    const struct sanction_change *change = (const struct sanction_change *)base;

    return store_drop_sanctions(store, change->sanction.id, time(NULL)) &&
           (change->lifts || store_add_sanction(store, &change->sanction));
}

static void finish_change(struct change *base, struct server *server, bool stored)
{
    const struct sanction_change *change = (const struct sanction_change *)base;
    struct sanctions *sanctions = &server->sanctions;
    int kept = 0;

    if (!stored)
        return;
    for (int i = 0; i < sanctions->count; i++)
        if (sanctions->list[i].id != change->sanction.id &&
            sanction_seconds_left(&sanctions->list[i]))
            sanctions->list[kept++] = sanctions->list[i];
    sanctions->count = kept;
    if (!change->lifts)
        append(sanctions, &change->sanction);
}

static void stage(struct server *server, struct sanction sanction, bool lifts)
{
    struct sanction_change *change = xmalloc(sizeof *change);

    *change = (struct sanction_change){{write_change, finish_change}, sanction, lifts};
    change_stage(server, &change->change);
}

void sanction_impose(struct server *server, struct sanction sanction)
{
    sanction.id = ++server->sanctions.last_id;
    stage(server, sanction, false);
}

void sanction_lift(struct server *server, int id)
{
    stage(server, (struct sanction){id}, true);
}

/* Whoever has the other seat of the match is someone else, even with the same name and address. */
bool sanction_mutes(const struct sanction *sanction, const struct connection *connection)
{
    if (sanction->kind != SANCTION_MUTE || !sanction_seconds_left(sanction))
        return false;
    if (sanction->connection == connection->number)
        return true;
    if (place_is_seat(sanction->seat) && sanction->match_id == connection->chat_match_id &&
        place_is_seat(connection->chat_seat))
        return sanction->seat == connection->chat_seat;
    return (connection->player_id || connection->number > sanction->spares_up_to) &&
           person_has(&sanction->person, connection);
}

bool sanctions_mute(const struct connection *connection)
{
    const struct sanctions *sanctions = &connection->server->sanctions;

    for (int i = 0; i < sanctions->count; i++)
        if (sanction_mutes(&sanctions->list[i], connection))
            return true;
    return false;
}

const struct sanction *sanctions_find_ban(const struct connection *connection, int64_t player_id)
{
    const struct sanctions *sanctions = &connection->server->sanctions;
    const struct sanction *longest = NULL;

    for (int i = 0; i < sanctions->count && !connection->is_host; i++) {
        const struct sanction *ban = &sanctions->list[i];
        if (ban->kind == SANCTION_BAN && sanction_seconds_left(ban) &&
            (player_id ? ban->person.player_id == player_id
                       : text_equal(ban->person.address, connection->address)) &&
            (!longest || ban->expires > longest->expires))
            longest = ban;
    }
    return longest;
}

void sanction_explain_ban(int64_t seconds, struct why *why)
{
    why_set(why, "the host has banned you from this server for %s", text_duration(seconds).text);
}
