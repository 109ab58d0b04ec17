#include "server/rematch.h"

#include "server/stream.h"

struct match *rematch_find(struct server *server, int64_t old_id)
{
    struct match *match;

    TAILQ_FOREACH (match, &server->open_matches, in_server)
        if (match->record.rematch_of == old_id)
            return match;
    return NULL;
}

/* The seats are swapped, so `seat` of the rematch was the other one in the old match. */
static json_t *about_seat(const struct match *rematch, const char *type, int seat)
{
    return json_pack("{ss ss si}", "type", type, "match", rematch->record.rematch_of_code, "seat",
                     1 - seat);
}

/* To those who are not in the rematch themselves. It takes over the message. */
static void tell_others(const struct match *rematch, json_t *message)
{
    struct connection *other;

    TAILQ_FOREACH (other, &rematch->server->connections, in_server)
        if (other->chat_match_id == rematch->record.rematch_of && other->match != rematch)
            connection_send(other, json_incref(message));
    json_decref(message);
}

void rematch_tell_offer(const struct match *rematch, bool stands)
{
    const struct match_record *record = &rematch->record;

    if (stands)
        tell_others(rematch, about_seat(rematch, "rematch_offered", record->creator));
    else
        stream_tell_chat(rematch->server, record->rematch_of,
                         about_seat(rematch, "rematch_withdrawn", record->creator), NULL);
}

void rematch_tell_start(const struct match *rematch)
{
    tell_others(rematch, json_pack("{ss ss ss}", "type", "rematch_started", "match",
                                   rematch->record.rematch_of_code, "next", rematch->record.code));
}

void rematch_tell_refusal(const struct match *rematch, struct connection *decliner)
{
    stream_tell_chat(rematch->server, rematch->record.rematch_of,
                     about_seat(rematch, "rematch_declined", 1 - rematch->record.creator),
                     decliner);
}

void rematch_brief(struct connection *connection)
{
    const struct match *rematch = rematch_find(connection->server, connection->chat_match_id);

    if (rematch && rematch->places[rematch->record.creator].connection)
        connection_send(connection,
                        about_seat(rematch, "rematch_offered", rematch->record.creator));
}
