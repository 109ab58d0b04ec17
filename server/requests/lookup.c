/* Finding the player, match or seat that a request names. */
#include "server/requests/request.h"

#include <string.h>

enum { SETUP_PARSES = 4 };

static const char NO_SUCH_MATCH[] = "there is no match with that code";

bool request_player(struct request *request, const char *name, struct player_record *player)
{
    struct store *store = request->server->store;
    struct cleared_name cleared;
    enum lookup found = store_find_player(store, name, player);

    /* Its owner still knows a cleared name, and keeps the key under it. */
    if (found == LOOKUP_MISSING &&
        (found = store_find_cleared_name(store, name, &cleared)) == LOOKUP_FOUND)
        found = store_find_player(store, cleared.replacement, player);
    if (found == LOOKUP_FAILED)
        request_store_failed(request);
    return found == LOOKUP_FOUND ||
           (found == LOOKUP_MISSING &&
            deny(request, ERROR_NOT_FOUND, "there is no player called %.128s", name));
}

/* For a code that no live match has. One that is stored as open or running was set aside. */
static bool find_finished(struct request *request, const char *code, struct match_record *record)
{
    int64_t id;
    enum lookup found = store_find_code(request->server->store, code, &id);

    if (found == LOOKUP_FOUND)
        found = store_load_match(request->server->store, id, record);
    if (found == LOOKUP_FOUND && record->status == MATCH_FINISHED)
        return true;
    record_clear(record);
    if (*record->code && record->status <= MATCH_RUNNING)
        return deny(request, ERROR_DAMAGED,
                    "the server cannot continue match %s, and has set it aside with no result; "
                    "its host's log says why",
                    code);
    if (found == LOOKUP_MISSING)
        found = store_find_tournament_code(request->server->store, code, false);
    else if (found == LOOKUP_FOUND)
        found = LOOKUP_MISSING; /* it was cancelled */
    if (found == LOOKUP_FAILED)
        return request_store_failed(request);
    request->names_tournament = found == LOOKUP_FOUND;
    if (request->names_tournament)
        return deny(request, ERROR_NOT_FOUND, "%s is a tournament, and not a match", code);
    return request_wrong_guess(request, ERROR_NOT_FOUND, NO_SUCH_MATCH);
}

static bool find_match(struct request *request, const char *given, struct match **live,
                       struct match_record *finished)
{
    char code[MATCH_CODE_SIZE];

    if (!match_code_parse(given, code))
        return request_wrong_guess(request, ERROR_NOT_FOUND, NO_SUCH_MATCH);
    return (*live = match_find(request->server, code)) || find_finished(request, code, finished);
}

bool request_match(struct request *request, const char *given, struct match **live,
                   struct match_record *finished)
{
    const char *token = json_text(request->body, "token");
    bool may_guess = peer_may(request->from->peer, ALLOW_WRONG_GUESS);

    *live = NULL;
    bool found = (may_guess || *token) && find_match(request, given, live, finished);
    const struct match_record *record = *live ? &(*live)->record : finished;
    /* Entering a match parses its grid several times. */
    request->work +=
        record->setup ? (int)(SETUP_PARSES * strlen(record->setup) / BYTES_PER_UNIT) : 0;
    if (!may_guess && !(found && record_find_token(record, token) != NO_PLACE)) {
        record_clear(finished);
        return deny(request, ERROR_RATE_LIMITED, TOO_MANY_GUESSES);
    }
    return found && (!*live || !(*live)->busy || request_defer(request));
}

bool request_live_match(struct request *request, const char *given, struct match **live)
{
    struct match_record finished = {0};
    bool found = request_match(request, given, live, &finished);

    record_clear(&finished);
    return found;
}

bool request_finished_match(struct request *request, const char *given,
                            struct match_record *finished)
{
    struct match *live;

    return request_match(request, given, &live, finished) &&
           (!live || refuse(&request->why, "that match is not over"));
}

bool request_place(struct request *request, const struct match_record *record, const char *token,
                   int *place)
{
    *place = record_find_token(record, token);
    return *place != NO_PLACE ||
           request_wrong_guess(request, ERROR_UNAUTHORIZED, "that is no token of this match");
}
