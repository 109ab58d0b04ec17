#include "server/record.h"

#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

void record_clear(struct match_record *record)
{
    free(record->settings);
    free(record->setup);
    record->settings = record->setup = NULL;
}

/* An open rematch is reserved for the former opponent, so it is not listed. */
bool record_is_listed(const struct match_record *record)
{
    return !record->private && record->status != MATCH_CANCELLED && !record_is_open_rematch(record);
}

bool record_was_seen(const struct match_record *record)
{
    int winner = record->result == RESULT_DRAW ? 0 : 1 << (record->result != 0);

    return !(record->unseen_by & ~winner);
}

bool record_is_open_rematch(const struct match_record *record)
{
    return record->rematch_of && record->status == MATCH_OPEN;
}

bool record_is_full(const struct match_record *record)
{
    return record_free_seat(record) == NO_SEAT;
}

int record_free_seat(const struct match_record *record)
{
    for (int seat = 0; seat < SEATS; seat++)
        if (!seat_is_taken(&record->seats[seat]))
            return seat;
    return NO_SEAT;
}

bool seat_is_taken(const struct seat_record *seat)
{
    return *seat->token.text;
}

bool seat_has_own_bot(const struct seat_record *seat)
{
    return *seat->player.level;
}

int record_own_bots(const struct match_record *record)
{
    return seat_has_own_bot(&record->seats[0]) + seat_has_own_bot(&record->seats[1]);
}

const char *record_token(const struct match_record *record, int place)
{
    return place == PLACE_ORGANIZER ? record->organizer_token.text
                                    : record->seats[place].token.text;
}

int record_find_token(const struct match_record *record, const char *token)
{
    int found = NO_PLACE;

    for (int place = 0; place < PLACES; place++)
        if (*record_token(record, place) && secret_equal(token, record_token(record, place)))
            found = place;
    return found;
}

json_t *record_settings(const struct match_record *record)
{
    json_t *settings = json_loads(record->settings, 0, NULL);
    return settings ? settings : json_object();
}

/* A position is the only setting that is an object, and none is a string, so its braces are all
 * but the outermost. */
json_t *record_short_settings(const struct match_record *record)
{
    const char *text = record->settings, *last = strrchr(text, '}');
    const char *opens = last ? strchr(text + 1, '{') : NULL;
    const char *closes = opens ? text_find_last(text, '}', (size_t)(last - text)) : NULL;

    if (!closes)
        return record_settings(record);
    char *shortened = xformat("%.*strue%s", (int)(opens - text), text, closes + 1);
    json_t *settings = record_settings(&(struct match_record){.settings = shortened});
    free(shortened);
    return settings;
}

bool record_has_standard_rules(const struct match_record *record)
{
    json_auto_t *settings = record_short_settings(record);

    return settings_are_standard(record->game, settings);
}

json_t *record_players(const struct match_record *record)
{
    json_t *players = json_array();

    for (const struct seat_record *seat = record->seats; seat < record->seats + SEATS; seat++)
        json_array_append_new(players,
                              seat_is_taken(seat) ? message_player(&seat->player) : json_null());
    return players;
}

json_t *record_with_tournament(const struct match_record *record, json_t *message)
{
    if (*record->tournament)
        json_object_set_new(message, "tournament", json_string(record->tournament));
    return message;
}

static json_t *with_origin(const struct match_record *record, json_t *message)
{
    if (record->is_fork)
        json_object_set_new(message, "fork_ply", json_integer(record->fork_ply));
    return record_with_tournament(record, message);
}

json_t *record_start(const struct match_record *record)
{
    json_auto_t *settings = record_settings(record);
    json_t *start = message_start(record->code, record->game, record->started.text, settings,
                                  record_players(record));

    if (record->rated != RATED_UNKNOWN)
        json_object_set_new(start, "rated", json_boolean(record->rated == RATED_YES));
    return with_origin(record, start);
}

json_t *record_over(const struct match_record *record)
{
    json_t *over = message_over(record->result, record->reason);

    if (*record->cause)
        json_object_set_new(over, "cause", json_string(record->cause));
    if (record->is_fork || record->annulled || !record_was_seen(record))
        json_object_set_new(over, "counts", json_false());
    return over;
}

json_t *record_place_message(const struct match_record *record, int place)
{
    if (place == NO_PLACE || place == PLACE_ORGANIZER)
        return json_pack("{ss ss ss*}", "type", "watching", "match", record->code, "token",
                         place == PLACE_ORGANIZER ? record->organizer_token.text : NULL);
    json_t *seated = json_pack("{ss ss ss si ss so sb}", "type", "seated", "match", record->code,
                               "game", record->game->name, "seat", place, "token",
                               record_token(record, place), "settings", record_settings(record),
                               "standard_rules", record_has_standard_rules(record));
    return with_origin(record, seated);
}

bool record_any_bot(const struct match_record *record)
{
    return record->seats[0].player.bot || record->seats[1].player.bot;
}

struct referee *record_referee(const struct match_record *record, struct why *why)
{
    json_auto_t *settings = record_settings(record), *setup = json_loads(record->setup, 0, NULL);

    return referee_new(record->game, settings, record_any_bot(record), setup, why);
}
