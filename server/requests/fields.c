#include "common/text.h"
#include "server/caps.h"
#include "server/requests/request.h"

bool request_name(struct request *request, enum presence presence, char name[NAME_SIZE])
{
    const char *given = NULL;

    if (!field_string(request->body, "name", presence, &given, &request->why))
        return false;
    if (given && !text_is_line(given, NAME_POINTS_MAX))
        return refuse(&request->why, "a name has 1 to %d characters, and no control characters",
                      NAME_POINTS_MAX);
    if (given)
        text_clean(name, NAME_SIZE, given);
    return true;
}

bool request_game(struct request *request, const struct game **game)
{
    const char *name = NULL;

    return field_string(request->body, "game", FIELD_REQUIRED, &name, &request->why) &&
           (*game = game_find(name, &request->why));
}

bool request_page_size(struct request *request, int *limit)
{
    *limit = PAGE_USUAL;
    return field_int(request->body, "limit", FIELD_OPTIONAL, 1, PAGE_MAX, limit, &request->why);
}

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

bool request_match(struct request *request, struct match **live, struct match_record *finished)
{
    char code[MATCH_CODE_SIZE];
    const char *given = NULL;
    enum lookup found = LOOKUP_MISSING;

    *live = NULL;
    if (!field_string(request->body, "match", FIELD_REQUIRED, &given, &request->why) ||
        !request_may_guess(request))
        return false;
    if (match_code_parse(given, code)) {
        if ((*live = match_find(request->server, code)))
            return !(*live)->busy || request_put_off(request);
        found = find_finished(request->server->store, code, finished);
    }
    if (found == LOOKUP_MISSING)
        request_wrong_guess(request, ERROR_NOT_FOUND, "there is no match with that code");
    if (found == LOOKUP_FAILED)
        request_store_failed(request);
    return found == LOOKUP_FOUND;
}

bool request_place(struct request *request, const struct match_record *record, int *place)
{
    const char *token = NULL;

    if (!field_string(request->body, "token", FIELD_REQUIRED, &token, &request->why))
        return false;
    *place = record_find_token(record, token);
    return *place != NO_PLACE ||
           request_wrong_guess(request, ERROR_UNAUTHORIZED, "that is no token of this match");
}
