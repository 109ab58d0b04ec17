#include "proto/transcript.h"

#include "common/memory.h"
#include "proto/message.h"

#include <stdlib.h>

enum { EVENTS_PER_MOVE_MAX = 1000 };

void transcript_clear(struct transcript *transcript)
{
    json_decref(transcript->start);
    json_decref(transcript->settings);
    json_decref(transcript->newest);
    json_decref(transcript->over);
    json_decref(transcript->events);
    for (int i = 0; i < transcript->state_count; i++)
        free(transcript->states[i].line);
    free(transcript->states);
    *transcript = (struct transcript){0};
}

void transcript_truncate(struct transcript *transcript, int count)
{
    size_t events = count > 0 ? transcript->states[count - 1].events_end : 0;

    while (transcript->state_count > count)
        free(transcript->states[--transcript->state_count].line);
    while (json_array_size(transcript->events) > events)
        json_array_remove(transcript->events, json_array_size(transcript->events) - 1);
    json_replace(&transcript->newest, count > 0 ? transcript_state(transcript, count - 1) : NULL);
}

/* A copy without the fields that matter only at the moment the message is sent. */
static json_t *without_live_fields(json_t *message)
{
    json_t *copy = json_copy(message);

    json_object_del(copy, "id");
    json_object_del(copy, "legal");
    json_object_del(copy, "ms_left");
    json_object_del(copy, "clocks");
    return copy;
}

static bool add_start(struct transcript *transcript, json_t *start, struct why *why)
{
    const struct game *game = game_find(json_text(start, "game"), why);
    json_t *given = NULL, *settings;

    if (!game || !field_object(start, "settings", FIELD_REQUIRED, &given, why))
        return false;
    if (json_array_size(json_object_get(start, "players")) != SEATS)
        return refuse(why, "\"players\" must be a list of two");
    if (!(settings = settings_read(game, given, why)))
        return false;
    transcript_clear(transcript);
    *transcript = (struct transcript){.game = game,
                                      .start = without_live_fields(start),
                                      .settings = settings,
                                      .events = json_array()};
    return true;
}

static bool check_state(const struct transcript *transcript, const json_t *state, struct why *why)
{
    json_t *events = NULL, *view;
    int ply = 0, turn;

    if (!field_int(state, "ply", FIELD_REQUIRED, 0, json_int(transcript->settings, "max_moves", 0),
                   &ply, why) ||
        !field_int(state, "turn", FIELD_OPTIONAL, 0, 1, &turn, why) ||
        !field_array(state, "events", FIELD_REQUIRED, &events, why) ||
        !field_object(state, "view", FIELD_REQUIRED, &view, why))
        return false;
    if (json_array_size(events) > EVENTS_PER_MOVE_MAX)
        return refuse(why, "a move has more than %d events", EVENTS_PER_MOVE_MAX);
    return ply == transcript->state_count ||
           refuse(why, "expected the state of ply %d, not of ply %d", transcript->state_count, ply);
}

static bool add_state(struct transcript *transcript, json_t *state, struct why *why)
{
    if (!check_state(transcript, state, why))
        return false;

    json_auto_t *lasting = without_live_fields(state);
    json_array_extend(transcript->events, json_object_get(state, "events"));
    transcript->states =
        xrealloc(transcript->states, (transcript->state_count + 1) * sizeof *transcript->states);
    transcript->states[transcript->state_count++] = (struct transcript_entry){
        .line = message_line(lasting, NULL), .events_end = json_array_size(transcript->events)};
    json_replace(&transcript->newest, json_incref(state));
    return true;
}

static bool add_over(struct transcript *transcript, json_t *over, struct why *why)
{
    const char *reason;
    int winner;

    if (!transcript->newest)
        return refuse(why, "the match is over before its first state");
    if (!field_int(over, "winner", FIELD_OPTIONAL, 0, 1, &winner, why) ||
        !field_string(over, "reason", FIELD_REQUIRED, &reason, why))
        return false;
    transcript->over = without_live_fields(over);
    return true;
}

bool transcript_add(struct transcript *transcript, json_t *message, struct why *why)
{
    bool is_state = message_is(message, "state");

    if (message_is(message, "start"))
        return add_start(transcript, message, why);
    if (!is_state && !message_is(message, "over"))
        return true;
    if (!transcript->start || transcript->over)
        return refuse(why, "\"%s\" comes %s", json_text(message, "type"),
                      transcript->over ? "after \"over\"" : "before \"start\"");
    return is_state ? add_state(transcript, message, why) : add_over(transcript, message, why);
}

json_t *transcript_state(const struct transcript *transcript, int ply)
{
    return allocated(json_loads(transcript->states[ply].line, 0, NULL));
}

const json_t *transcript_player(const struct transcript *transcript, int seat)
{
    return json_array_get(json_object_get(transcript->start, "players"), seat);
}

bool transcript_any_bot(const struct transcript *transcript)
{
    return json_flag(transcript_player(transcript, 0), "bot") ||
           json_flag(transcript_player(transcript, 1), "bot");
}

json_t *transcript_query(const struct transcript *transcript, int ply, const json_t *question,
                         struct why *why)
{
    json_auto_t *state = transcript_state(transcript, ply), *events = json_array();

    for (size_t i = 0; i < transcript->states[ply].events_end; i++)
        json_array_append(events, json_array_get(transcript->events, i));
    const struct knowledge known = {transcript->settings, json_object_get(state, "view"), events,
                                    message_seat_of(state, "turn")};
    return transcript->game->query(&known, question, why);
}
