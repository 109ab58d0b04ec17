#include "proto/message.h"

#include <string.h>

#define AS_NAME(symbol, name) #name,
static const char *const error_names[] = {EACH_ERROR(AS_NAME)};

const char *const match_status_names[MATCH_CANCELLED] = {"open", "running", "finished"};

json_t *message_new(const char *type)
{
    json_t *message = json_object();

    json_object_set_new_nocheck(message, "type", json_string_nocheck(type));
    return message;
}

bool message_is(const json_t *message, const char *type)
{
    return json_is(message, "type", type);
}

json_t *message_error(enum error_code code, const char *text)
{
    return json_pack("{ss ss ss}", "type", "error", "code", error_names[code], "message", text);
}

bool message_is_error(const json_t *message, enum error_code code)
{
    return message_is(message, "error") && json_is(message, "code", error_names[code]);
}

static json_t *flagged_error(enum error_code code, const char *text, const char *flag)
{
    json_t *error = message_error(code, text);

    json_object_set_new(error, flag, json_true());
    return error;
}

json_t *message_match_gone(enum error_code code, const char *text)
{
    return flagged_error(code, text, "match_gone");
}

json_t *message_out_of_place(const char *text)
{
    return flagged_error(ERROR_BAD_REQUEST, text, "out_of_place");
}

bool message_says_retry(const json_t *message)
{
    return message_is_error(message, ERROR_RATE_LIMITED) ||
           message_is_error(message, ERROR_STORAGE_FAILED);
}

const char *message_cause(const json_t *error)
{
    if (*json_text(error, "message"))
        return json_text(error, "message");
    return *json_text(error, "code") ? json_text(error, "code") : "the server gave no reason";
}

json_t *message_player(const struct player *player)
{
    return json_pack("{ss sb so* so* ss* ss*}", "name", player->name, "bot", player->bot,
                     "recorded", player->recorded ? json_true() : NULL, "namesake",
                     player->namesake && !player->recorded ? json_true() : NULL, "level",
                     *player->level ? player->level : NULL, "look",
                     *player->look ? player->look : NULL);
}

json_t *message_start(const char *code, const struct game *game, const char *started,
                      json_t *settings, json_t *players)
{
    return json_pack("{ss si ss ss ss sO so}", "type", "start", "protocol", PROTOCOL_VERSION,
                     "match", code, "game", game->name, "started", started, "settings", settings,
                     "players", players);
}

json_t *message_state(const struct referee *referee, const struct ply *ply, enum viewer viewer)
{
    json_t *state = message_new("state");

    json_object_set_new_nocheck(state, "ply", json_integer(referee->ply));
    json_object_set_new_nocheck(state, "turn", message_seat(referee_turn(referee)));
    if (*ply->action.text && referee_shows_action(referee, viewer))
        json_object_set_new_nocheck(state, "action", json_string_nocheck(ply->action.text));
    json_object_set_new_nocheck(state, "events",
                                ply->events ? json_incref(ply->events) : json_array());
    json_object_set_new_nocheck(state, "view", referee->game->view(referee->state, viewer));
    return state;
}

json_t *message_legal(const struct referee *referee)
{
    struct action actions[LEGAL_MAX];
    int count = referee->game->legal(referee->state, referee_turn(referee), actions);
    json_t *list = json_array();

    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_string(actions[i].text));
    return list;
}

/* The one list that is written as text and not built from JSON values. That saves about 7% of a
 * move's CPU, which is needed to stay within 4 times the relay (docs/figures.md). An exact action
 * needs no escaping. */
size_t message_legal_text(const struct referee *referee, char out[LEGAL_TEXT_MAX])
{
    struct action actions[LEGAL_MAX];
    int count = referee->game->legal(referee->state, referee_turn(referee), actions);
    char *end = stpcpy(out, ",\"legal\":[");

    for (int i = 0; i < count; i++)
        end = stpcpy(stpcpy(stpcpy(end, i ? ",\"" : "\""), actions[i].text), "\"");
    return (size_t)(stpcpy(end, "]}\n") - out);
}

json_t *message_over(enum result result, const char *reason)
{
    return json_pack("{ss so ss}", "type", "over", "winner", message_seat((int)result), "reason",
                     reason);
}

json_t *message_seat(int seat)
{
    return seat == 0 || seat == 1 ? json_integer(seat) : json_null();
}

int message_seat_of(const json_t *message, const char *key)
{
    int seat = json_int(message, key, NO_SEAT);

    return seat == 0 || seat == 1 ? seat : NO_SEAT;
}

json_t *message_about_seat(const char *type, int seat)
{
    return json_pack("{ss si}", "type", type, "seat", seat);
}

bool match_code_parse(const char *text, char code[MATCH_CODE_SIZE])
{
    size_t length = 0;

    for (; text[length]; length++) {
        char letter = text[length];
        if (letter >= 'a' && letter <= 'z')
            letter = (char)(letter - 'a' + 'A');
        if (length == MATCH_CODE_SIZE - 1 ||
            !((letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9')))
            return false;
        code[length] = letter;
    }
    code[length] = '\0';
    return length > 0;
}
