/* Coming back to a match, watching one, and leaving. */
#include "server/caps.h"
#include "server/catch_up.h"
#include "server/chat.h"
#include "server/open_match.h"
#include "server/presence.h"
#include "server/requests/request.h"
#include "server/tournament/entrant.h"

/* A seat gets its own stream again, and anyone else the log. */
static void send_finished(struct connection *reader, const struct match_record *record, int place)
{
    entrant_stand_down(reader);
    reader->reads_log = place == NO_PLACE;
    if (!reader->reads_log)
        chat_join(reader, record, place);
    else if (reader->chat_match_id != record->id)
        reader->chat_match_id = 0;
    connection_answer(reader, record_place_message(record, place));
    catch_up_begin(reader, record, place_is_seat(place) ? place_viewer(place) : VIEW_LOG);
}

/* A rematch that is full but open waits for both players to be there. */
static bool return_starts(const struct match *match, int place)
{
    return !match->referee && record_is_full(&match->record) && place_is_seat(place) &&
           presence_is_here(match, 1 - place);
}

void request_enter(struct request *request, struct match *live, const struct match_record *finished,
                   int place)
{
    if (!live)
        send_finished(request->from, finished, place);
    else if (return_starts(live, place))
        open_match_seat(live, request->from, place, &live->record.seats[place]);
    else
        presence_enter(live, request->from, place);
}

static bool check_room_for_watcher(struct request *request, const struct match *match)
{
    return !match || !request->from->peer || match->watcher_count < WATCHERS_MAX ||
           deny(request, ERROR_LIMIT_REACHED, "the match already has %d watchers", WATCHERS_MAX);
}

static bool enter_match(struct request *request)
{
    struct match_record finished = {0};
    struct match *live;
    struct enter_request enter;
    int place = NO_PLACE;

    if (!enter_request_read(request->body, &enter, &request->why))
        return false;
    bool ok =
        request_match(request, enter.match, &live, &finished) &&
        (enter.token ? request_place(request, live ? &live->record : &finished, enter.token, &place)
                     : check_room_for_watcher(request, live));
    if (ok)
        request_enter(request, live, &finished, place);
    record_clear(&finished);
    return ok;
}

bool handle_resume(struct request *request)
{
    return enter_match(request);
}

bool handle_watch(struct request *request)
{
    return enter_match(request);
}

bool handle_leave(struct request *request)
{
    struct connection *from = request->from;

    if (from->place != NO_PLACE && !from->match->referee) {
        open_match_vacate(from->match, from, from->place);
        return true;
    }
    presence_leave(from);
    from->chat_match_id = 0;
    connection_answer(from, message_new("left"));
    return true;
}
