#include "server/match.h"

#include "common/memory.h"
#include "server/connection.h"
#include "server/deadline.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* The tree's keys are the codes inside the matches. */
static int compare_codes(const void *a, const void *b)
{
    return strcmp(a, b);
}

static struct match_list *list_of(const struct match *match)
{
    struct server *server = match->server;
    return match->record.status == MATCH_OPEN ? &server->open_matches : &server->running_matches;
}

static void on_alarm(void *match)
{
    deadline_check(match);
}

struct match *match_new(struct server *server, const struct match_record *record, struct peer *peer)
{
    json_auto_t *settings = record_short_settings(record);
    const struct setting *start = settings_start(record->game);
    struct match *match = xmalloc(sizeof *match);

    *match = (struct match){
        .record = *record,
        .server = server,
        .peer = peer,
        .clock = match_clock_start(settings),
        .waits = {server->config.grace_seconds, server->config.max_wait_seconds},
        .saved_start = start && json_object_get(settings, start->name),
    };
    match->alarm = alarm_new(server, on_alarm, match);
    TAILQ_INIT(&match->viewers);
    TAILQ_INSERT_TAIL(list_of(match), match, in_server);
    allocated(tsearch(match->record.code, &server->matches_by_code, compare_codes));
    server->match_count++;
    peer_hold(peer, HOLD_MATCH);
    return match;
}

void match_free(struct match *match)
{
    struct connection *viewer;

    TAILQ_FOREACH (viewer, &match->viewers, in_match) {
        viewer->match = NULL;
        viewer->place = NO_PLACE;
        challenge_note_availability(viewer);
    }
    TAILQ_REMOVE(list_of(match), match, in_server);
    tdelete(match->record.code, &match->server->matches_by_code, compare_codes);
    match->server->match_count--;
    peer_release(match->peer, HOLD_MATCH);
    alarm_free(match->alarm);
    record_clear(&match->record);
    free(match->referee);
    free(match->fork_position);
    free(match);
}

static void free_all(struct match_list *list)
{
    for (struct match *next = TAILQ_FIRST(list); next;) {
        struct match *match = next;
        next = TAILQ_NEXT(match, in_server);
        match_free(match);
    }
}

void matches_free(struct server *server)
{
    free_all(&server->open_matches);
    free_all(&server->running_matches);
}

struct match *match_find(struct server *server, const char *code)
{
    char **found = tfind(code, &server->matches_by_code, compare_codes);
    return found ? (struct match *)(*found - offsetof(struct match, record.code)) : NULL;
}

struct match *match_next(const struct server *server, const struct match *match)
{
    struct match *next = match ? TAILQ_NEXT(match, in_server) : TAILQ_FIRST(&server->open_matches);

    if (next || (match && match->record.status != MATCH_OPEN))
        return next;
    return TAILQ_FIRST(&server->running_matches);
}

void match_set_record(struct match *match, const struct match_record *record)
{
    struct match_list *old_list = list_of(match);

    match->record = *record;
    if (list_of(match) != old_list) {
        TAILQ_REMOVE(old_list, match, in_server);
        TAILQ_INSERT_TAIL(list_of(match), match, in_server);
    }
}

void match_attach(struct match *match, struct connection *connection, int place)
{
    connection->match = match;
    connection->place = place;
    challenge_note_availability(connection);
    TAILQ_INSERT_TAIL(&match->viewers, connection, in_match);
    if (place == NO_PLACE)
        match->watcher_count++;
    else
        match->places[place].connection = connection;
}

void match_detach(struct connection *connection)
{
    struct match *match = connection->match;

    TAILQ_REMOVE(&match->viewers, connection, in_match);
    if (connection->place == NO_PLACE)
        match->watcher_count--;
    else
        match->places[connection->place].connection = NULL;
    connection->match = NULL;
    connection->place = NO_PLACE;
    challenge_note_availability(connection);
}

int match_turn(const struct match *match)
{
    return match->referee ? referee_turn(match->referee) : NO_SEAT;
}

int64_t match_time_used(const struct match *match)
{
    return match->turn_began ? server_now(match->server) - match->turn_began : 0;
}

bool match_faces_own_bot(const struct match *match, int place)
{
    return place_is_seat(place) && !*match->record.tournament &&
           !seat_has_own_bot(&match->record.seats[place]) &&
           seat_has_own_bot(&match->record.seats[1 - place]);
}

json_t *match_away_seats(const struct match *match)
{
    json_t *seats = json_array();

    for (int seat = 0; seat < SEATS; seat++)
        if (match->places[seat].away_since)
            json_array_append_new(seats, json_integer(seat));
    return seats;
}

bool place_is_seat(int place)
{
    return place >= 0 && place < SEATS;
}

enum viewer place_viewer(int place)
{
    return place_is_seat(place) ? (enum viewer)place : VIEW_WATCHER;
}
