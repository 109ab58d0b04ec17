#include "server/chat.h"

#include "common/memory.h"
#include "server/change.h"
#include "server/growth.h"
#include "server/log.h"
#include "server/stream.h"

#include <string.h>

struct chat_change {
    struct change change;
    int64_t match_id;
    struct secret once_hash; /* may be empty */
    json_t *message;
    json_t *earlier; /* a list: the line that this one repeats, if any */
};

/* Those who wait for a rematch stay in the old match's chat, where their seats were swapped. */
void chat_join(struct connection *connection, const struct match_record *record, int place)
{
    bool waits = record_is_open_rematch(record) && place_is_seat(place);

    connection->chat_match_id = waits ? record->rematch_of : record->id;
    memcpy(connection->chat_code, waits ? record->rematch_of_code : record->code, MATCH_CODE_SIZE);
    connection->chat_seat = waits ? 1 - place : place_is_seat(place) ? place : NO_SEAT;
}

/* A repeat is looked for inside the transaction, because its original may be in the same one. */
static bool write_line(const struct change *base, struct store *store)
{
    const struct chat_change *change = (const struct chat_change *)base;
    const char *once_hash = *change->once_hash.text ? change->once_hash.text : NULL;

    if (once_hash && !store_load_chat(store, change->match_id, once_hash, change->earlier))
        return false;
    return json_array_size(change->earlier) > 0 ||
           store_add_chat(store, change->match_id, change->message, once_hash);
}

static void tell_line(struct change *base, struct server *server, bool stored)
{
    struct chat_change *change = (struct chat_change *)base;
    json_auto_t *message = change->message, *earlier = change->earlier;

    if (stored && json_array_size(earlier) > 0) {
        json_object_update(message, json_array_get(earlier, 0));
        connection_answer(base->asker, json_incref(message));
    } else if (stored) {
        stream_tell_chat(server, change->match_id, json_incref(message), base->asker);
    }
}

void chat_say(struct connection *speaker, const char *text, const char *once)
{
    struct chat_change *change = xmalloc(sizeof *change);

    *change = (struct chat_change){
        .change = {write_line, tell_line, speaker},
        .match_id = speaker->chat_match_id,
        .once_hash = once ? secret_hash(once) : (struct secret){""},
        .message = json_pack("{ss ss ss so sb ss}", "type", "chat", "match", speaker->chat_code,
                             "name", speaker->player.name, "seat", message_seat(speaker->chat_seat),
                             "recorded", speaker->player.recorded, "text", text),
        .earlier = json_array(),
    };
    growth_charge(speaker->server, speaker->peer, GROWTH_LINE + strlen(text));
    change_stage(speaker->server, &change->change);
}

/* A chat that cannot be read must not keep anyone from the match, so it is only logged. */
void chat_send_history(struct connection *connection)
{
    struct store *store = connection->server->store;
    json_auto_t *lines = json_array();

    if (!store_load_chat(store, connection->chat_match_id, NULL, lines))
        server_log("%s: cannot read the chat: %s", connection->chat_code, store_error(store));
    else if (json_array_size(lines) > 0)
        connection_send(connection, json_pack("{ss ss sO}", "type", "chat_history", "match",
                                              connection->chat_code, "lines", lines));
}
