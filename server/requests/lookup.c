/* Finding the player, match or seat that a request names. */
#include "server/requests/request.h"

bool request_player(struct request *request, const char *name, struct player_record *player)
{
    enum lookup found = store_find_player(request->server->store, name, player);

    if (found == LOOKUP_FAILED)
        request_store_failed(request);
    return found == LOOKUP_FOUND ||
           (found == LOOKUP_MISSING &&
            deny(request, ERROR_NOT_FOUND, "there is no player called %.128s", name));
}

static enum lookup find_finished(struct store *store, const char *code, struct match_record *record)
{
    int64_t id;
    enum lookup found = store_find_code(store, code, &id);

    if (found == LOOKUP_FOUND)
        found = store_load_match(store, id, record);
    if (found != LOOKUP_FOUND || record->status == MATCH_FINISHED)
        return found;
    record_clear(record);
    return LOOKUP_MISSING;
}

bool request_match(struct request *request, const char *given, struct match **live,
                   struct match_record *finished)
{
    char code[MATCH_CODE_SIZE];

    enum lookup found = LOOKUP_MISSING;

    *live = NULL;
    if (!request_may_guess(request))
        return false;
    if (match_code_parse(given, code)) {
        if ((*live = match_find(request->server, code)))
            return !(*live)->busy || request_defer(request);
        found = find_finished(request->server->store, code, finished);
    }
    if (found == LOOKUP_MISSING)
        request_wrong_guess(request, ERROR_NOT_FOUND, "there is no match with that code");
    if (found == LOOKUP_FAILED)
        request_store_failed(request);
    return found == LOOKUP_FOUND;
}

bool request_place(struct request *request, const struct match_record *record, const char *token,
                   int *place)
{

    *place = record_find_token(record, token);
    return *place != NO_PLACE ||
           request_wrong_guess(request, ERROR_UNAUTHORIZED, "that is no token of this match");
}
