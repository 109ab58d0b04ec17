#include "server/requests/request.h"

#include "server/growth.h"
#include "server/log.h"
#include "server/requests/tournaments.h"

/* A connection's state and its role in a match, as bits: they decide which requests it may send. */
enum situation {
    UNGREETED = 1 << 0,
    FREE = 1 << 1,
    WAITING = 1 << 2, /* with a place in an open match */
    PLAYING = 1 << 3, /* with a seat in a running one */
    WATCHING = 1 << 4,
    RESERVED = 1 << 5, /* one of the server's bots, before it joins */
    GREETED = FREE | WAITING | PLAYING | WATCHING,
};

static const struct request_kind {
    request_handler *handle;
    enum situation allowed;
    int work; /* a ping is 1 */
} kinds[REQUEST_TYPES] = {
    [REQUEST_ACT] = {handle_act, PLAYING, 1},
    [REQUEST_PING] = {handle_ping, UNGREETED | RESERVED | GREETED, 1},
    [REQUEST_HELLO] = {handle_hello, UNGREETED, 1},
    [REQUEST_CREATE] = {handle_create, FREE, 10},
    [REQUEST_JOIN] = {handle_join, FREE | RESERVED, 4},
    [REQUEST_RESIGN] = {handle_resign, PLAYING, 1},
    [REQUEST_RESUME] = {handle_resume, FREE, 4},
    [REQUEST_WATCH] = {handle_watch, FREE, 4},
    [REQUEST_LEAVE] = {handle_leave, WAITING | WATCHING, 1},
    [REQUEST_CHAT] = {handle_chat, GREETED, 1},
    [REQUEST_OFFER_DRAW] = {handle_offer_draw, PLAYING, 1},
    [REQUEST_ANSWER_DRAW] = {handle_answer_draw, PLAYING, 1},
    [REQUEST_WITHDRAW_DRAW] = {handle_withdraw_draw, PLAYING, 1},
    [REQUEST_CLAIM] = {handle_claim, PLAYING, 1},
    [REQUEST_REMATCH] = {handle_rematch, FREE, 10},
    [REQUEST_DECLINE_REMATCH] = {handle_decline_rematch, GREETED, 4},
    [REQUEST_BE_AVAILABLE] = {handle_be_available, GREETED, 1},
    [REQUEST_LIST_AVAILABLE] = {handle_list_available, GREETED, 4},
    [REQUEST_CHALLENGE] = {handle_challenge, FREE, 10},
    [REQUEST_DECLINE] = {handle_decline, GREETED, 4},
    [REQUEST_GET_FEATURED] = {handle_get_featured, GREETED, 4},
    [REQUEST_ADD_BOT] = {handle_add_bot, WAITING, 10},
    [REQUEST_QUERY] = {handle_query, GREETED, 1},
    [REQUEST_LIST_LESSONS] = {handle_list_lessons, GREETED, 4},
    [REQUEST_PLAY_EXERCISE] = {handle_play_exercise, GREETED, 1},
    [REQUEST_GET_HINT] = {handle_get_hint, PLAYING, 20},
    [REQUEST_GET_REVIEW] = {handle_get_review, GREETED, 20},
    [REQUEST_GET_PUZZLE] = {handle_get_puzzle, GREETED, 20},
    [REQUEST_CANCEL_JOB] = {handle_cancel_job, GREETED, 1},
    [REQUEST_NOTE_AID] = {handle_note_aid, PLAYING, 1},
    [REQUEST_FORK] = {handle_fork, FREE | PLAYING, 10},
    [REQUEST_CREATE_TOURNAMENT] = {handle_create_tournament, GREETED, 10},
    [REQUEST_ENTER_TOURNAMENT] = {handle_enter_tournament, FREE, 1},
    [REQUEST_PAUSE_ENTRY] = {handle_pause_entry, GREETED, 4},
    [REQUEST_WITHDRAW_ENTRY] = {handle_withdraw_entry, GREETED, 4},
    [REQUEST_START_TOURNAMENT] = {handle_start_tournament, GREETED, 4},
    [REQUEST_ADD_ENTRANT] = {handle_add_entrant, GREETED, 4},
    [REQUEST_REMOVE_ENTRANT] = {handle_remove_entrant, GREETED, 4},
    [REQUEST_FINISH_TOURNAMENT] = {handle_finish_tournament, GREETED, 4},
    [REQUEST_GET_TOURNAMENT] = {handle_get_tournament, GREETED, 2},
    [REQUEST_LIST_TOURNAMENTS] = {handle_list_tournaments, GREETED, 4},
    [REQUEST_LIST_GAMES] = {handle_list_games, GREETED, 1},
    [REQUEST_LIST_MATCHES] = {handle_list_matches, GREETED, 4},
    [REQUEST_LIST_MY_MATCHES] = {handle_list_my_matches, GREETED, 4},
    [REQUEST_STATUS] = {handle_status, GREETED, 1},
    [REQUEST_ADD_PLAYER] = {handle_add_player, GREETED, 4},
    [REQUEST_SIGN_IN] = {handle_sign_in, FREE, 1},
    [REQUEST_LIST_CONNECTIONS] = {handle_list_connections, GREETED, 4},
    [REQUEST_MUTE] = {handle_mute, GREETED, 4},
    [REQUEST_KICK] = {handle_kick, GREETED, 4},
    [REQUEST_LIST_BANS] = {handle_list_bans, GREETED, 4},
    [REQUEST_LIFT_BAN] = {handle_lift_ban, GREETED, 4},
    [REQUEST_END_MATCH] = {handle_end_match, GREETED, 4},
    [REQUEST_ANNOUNCE] = {handle_announce, GREETED, 4},
    [REQUEST_CLEAR_NAME] = {handle_clear_name, GREETED, 4},
    [REQUEST_ISSUE_HOST_LINK] = {handle_issue_host_link, GREETED, 4},
    [REQUEST_REDEEM_HOST_LINK] = {handle_redeem_host_link, GREETED, 4},
    [REQUEST_DELETE_PLAYER] = {handle_delete_player, GREETED, 4},
    [REQUEST_ISSUE_CODE] = {handle_issue_code, GREETED, 4},
    [REQUEST_REDEEM_CODE] = {handle_redeem_code, GREETED, 4},
    [REQUEST_LIST_PLAYERS] = {handle_list_players, GREETED, 4},
};

static enum situation situation_of(const struct connection *connection)
{
    if (connection->state == CONNECTION_NEW)
        return UNGREETED;
    if (connection->state == CONNECTION_RESERVED)
        return RESERVED;
    if (!connection->match)
        return FREE;
    if (!connection->match->referee)
        return connection->place == NO_PLACE ? WATCHING : WAITING;
    return place_is_seat(connection->place) ? PLAYING : WATCHING;
}

static const char *situation_text(enum situation situation)
{
    switch (situation) {
    case UNGREETED:
        return "say hello first";
    case FREE:
        return "you have said hello, and are in no match";
    case RESERVED:
        return "a seat is kept for you; join it";
    case WAITING:
        return "you are waiting for a match to start";
    case PLAYING:
        return "you are playing a match";
    default:
        return "you are watching a match";
    }
}

static bool read_id(struct request *request)
{
    json_t *id = json_object_get(request->body, "id");

    if (!id || json_is_null(id))
        return true;
    if (!json_is_integer(id) && !(json_is_string(id) && json_string_length(id) <= REQUEST_ID_MAX))
        return refuse(&request->why, "\"id\" must be an integer, or a string of at most %d bytes",
                      REQUEST_ID_MAX);
    request->from->request_id = json_incref(id);
    return true;
}

/* What a player needs in order to return and move, whatever others at the address have sent. */
static bool is_never_refused(enum request_type type, const struct request *request)
{
    if (type == REQUEST_ACT)
        return connection_is_to_move(request->from);
    if (type == REQUEST_ENTER_TOURNAMENT)
        return request_has_entry(request);
    return type == REQUEST_HELLO || type == REQUEST_SIGN_IN || type == REQUEST_RESUME;
}

static bool dispatch(struct request *request, bool within_rate)
{
    const struct connection *from = request->from;
    enum request_type type =
        read_id(request) ? request_type_of(request->body, &request->why) : REQUEST_TYPES;

    if (!within_rate && !is_never_refused(type, request))
        return deny(request, ERROR_RATE_LIMITED, "too many requests; slow down");
    if (type == REQUEST_TYPES)
        return false;
    if (from->match && from->match->busy)
        return request_defer(request);
    if (!(kinds[type].allowed & situation_of(from))) {
        request->out_of_place = true;
        return refuse(&request->why, "\"%s\" is out of place: %s", json_text(request->body, "type"),
                      situation_text(situation_of(from)));
    }
    request->work += kinds[type].work - 1;
    return kinds[type].handle(request);
}

static json_t *refusal(const struct request *request)
{
    json_t *error = request->out_of_place ? message_out_of_place(request->why.text)
                                          : message_error(request->code, request->why.text);

    /* Not to one who has guessed too often, who is told nothing about a code. */
    if (request->names_tournament && request->code == ERROR_NOT_FOUND)
        json_object_set_new(error, "tournament", json_true());
    /* From this a client learns whether it may send its password. */
    if (message_is(request->body, "hello"))
        json_object_set_new(error, "server_id",
                            json_string(store_server_id(request->server->store)));
    return error;
}

int request_handle(struct connection *connection, const char *line, size_t length)
{
    struct request request = {.server = connection->server,
                              .from = connection,
                              .work = 1 + (int)(length / BYTES_PER_UNIT)};
    json_auto_t *body = json_read_object(line, length, &request.why);
    bool within_rate = peer_may(connection->peer, ALLOW_REQUEST);

    json_replace(&connection->request_id, NULL);
    request.body = body;
    request.code = body ? ERROR_BAD_REQUEST : ERROR_BAD_JSON;
    bool ok = body && dispatch(&request, within_rate);
    if (request.deferred)
        return REQUEST_DEFERRED;
    if (!ok)
        connection_answer(connection, refusal(&request));
    if (request.closes)
        connection_close(connection);
    /* Moves are free, so that fast play cannot use up the address's allowance of requests. */
    if (within_rate && !(ok && message_is(body, "act")))
        peer_spend(connection->peer, ALLOW_REQUEST, request.work);
    return request.work + request.search_work;
}

bool request_defer(struct request *request)
{
    request->deferred = true;
    return false;
}

bool request_store_failed(struct request *request)
{
    if (growth_admits_log(request->from))
        server_log("cannot read the database: %s", store_error(request->server->store));
    if (!store_error_is_temporary(request->server->store))
        return deny(request, ERROR_DAMAGED, "that part of the server's database is damaged");
    return deny(request, ERROR_STORAGE_FAILED, "the server could not read its disk; try again");
}

bool request_may_grow(struct request *request)
{
    return peer_may(request->from->peer, ALLOW_GROWTH) ||
           deny(request, ERROR_LIMIT_REACHED,
                "your address has stored all that this server allows for now; running matches go "
                "on, and there will be room again later");
}

/* Passwords are counted apart, or wrong codes would keep a neighbour from saying hello. */
static enum allowance guesses_of(const struct connection *connection)
{
    return connection->state == CONNECTION_NEW ? ALLOW_WRONG_PASSWORD : ALLOW_WRONG_GUESS;
}

bool request_may_guess(struct request *request)
{
    return peer_may(request->from->peer, guesses_of(request->from)) ||
           deny(request, ERROR_RATE_LIMITED, TOO_MANY_GUESSES);
}

bool request_wrong_guess(struct request *request, enum error_code code, const char *text)
{
    if (!request_may_guess(request))
        return false;
    peer_spend(request->from->peer, guesses_of(request->from), 1);
    if (code == ERROR_UNAUTHORIZED && growth_admits_log(request->from))
        server_log("refused %s: %s", request->from->address, text);
    return deny(request, code, "%s", text);
}
