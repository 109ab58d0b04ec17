/* A player's own matches: those of the signed-in player, and those whose tokens were given. */
#include "server/deadline.h"
#include "server/requests/request.h"

#include <stdlib.h>
#include <string.h>

/* Of the player's open matches, and again of the running ones. It keeps the answer within a line.
 */
enum { OWN_MAX = 64 };

struct my_list {
    struct request *request;
    struct my_entry {
        int64_t id;
        int place;
        json_t *json;
    } entries[2 * OWN_MAX + PAGE_MAX];
    int count;
};

static void add_entry(struct my_list *list, const struct match_record *record, int place)
{
    struct server *server = list->request->server;
    const struct match *live = match_find(server, record->code);

    for (int i = 0; i < list->count; i++)
        if (list->entries[i].id == record->id && list->entries[i].place == place)
            return;

    json_t *entry = describe_match(server, record);
    json_object_update_new(
        entry, json_pack("{ss so ss so so}", "status", match_status_names[record->status], "seat",
                         message_seat(place), "token", record_token(record, place), "turn",
                         message_seat(live ? match_turn(live) : NO_SEAT), "ms_left",
                         live ? deadline_ms_left(live, place) : json_null()));
    list->entries[list->count++] = (struct my_entry){record->id, place, entry};
    list->request->work += (int)(strlen(record->settings) / BYTES_PER_UNIT);
}

static void add_own(struct my_list *list, struct match_list *matches)
{
    int64_t player = list->request->from->player_id;
    int most = list->count + OWN_MAX;
    const struct match *match;

    TAILQ_FOREACH_REVERSE(match, matches, match_list, in_server)
    for (int seat = 0; seat < SEATS && list->count < most; seat++)
        if (match->record.seats[seat].player_id == player && !match->is_new)
            add_entry(list, &match->record, seat);
}

/* A wrong code looks the same as a wrong token, so this is no way to guess codes. False only for a
 * fault of the machine, since a client may forget a seat that is left out. */
static bool add_by_token(struct my_list *list, const json_t *seat)
{
    struct store *store = list->request->server->store;
    struct match_record record;
    char code[MATCH_CODE_SIZE];
    int64_t id;

    if (!match_code_parse(json_text(seat, "match"), code))
        return true;
    enum lookup found = store_find_code(store, code, &id);
    if (found == LOOKUP_FOUND)
        found = store_load_match(store, id, &record);
    if (found != LOOKUP_FOUND)
        return found == LOOKUP_MISSING || !store_error_is_temporary(store);

    int place = record_find_token(&record, json_text(seat, "token"));
    if (place != NO_PLACE && record.status < MATCH_CANCELLED)
        add_entry(list, &record, place);
    record_clear(&record);
    return true;
}

static int newest_first(const void *a, const void *b)
{
    const struct my_entry *first = a, *second = b;

    if (first->id == second->id)
        return first->place - second->place;
    return first->id < second->id ? 1 : -1;
}

bool handle_list_my_matches(struct request *request)
{
    struct my_list list = {request};
    json_t *seats;
    bool notify, ok = true;

    if (!list_my_matches_request_read(request->body, &seats, &notify, &request->why))
        return false;
    if (request->from->player_id) {
        add_own(&list, &request->server->open_matches);
        add_own(&list, &request->server->running_matches);
    }
    for (size_t i = 0; ok && i < json_array_size(seats); i++)
        ok = add_by_token(&list, json_array_get(seats, i));
    qsort(list.entries, list.count, sizeof *list.entries, newest_first);
    request->work += (list.count + (int)json_array_size(seats)) / 4;

    json_auto_t *matches = json_array(), *codes = json_object();
    for (int i = 0; i < list.count; i++) {
        json_object_set_new(codes, json_text(list.entries[i].json, "match"), json_true());
        json_array_append_new(matches, list.entries[i].json);
    }
    if (!ok)
        return request_store_failed(request);
    if (notify)
        json_replace(&request->from->followed, json_incref(codes));
    connection_answer(request->from,
                      json_pack("{ss sO}", "type", "my_matches", "matches", matches));
    return true;
}
