/* The sonar and the preview, for clients that have no rules of their own. The game is handed only
 * what the asker has been told. */
#include "proto/request_learning.h"
#include "server/aid.h"
#include "server/replay.h"
#include "server/requests/request.h"

#include <stdlib.h>

/* A search for threats tries moves along the beams, and a view's size grows with both. */
enum { VIEW_BYTES_PER_UNIT = 256 };

static void collect_events(void *events, const struct referee *referee, const struct ply *ply)
{
    if (referee->game->has_secrets)
        json_array_extend(events, ply->events);
}

/* Takes over the game's reply, which is NULL if it refused the question. */
static bool send_reply(struct request *request, int ply, const json_t *view, json_t *reply)
{
    const json_t *question = json_object_get(request->body, "question");

    if (!reply && json_is_string(json_object_get(question, "action")))
        request->code = ERROR_ILLEGAL_ACTION;
    if (!reply)
        return false;
    if (json_is(question, "ask", "threats") || json_flag(question, "threats"))
        request->search_work = (int)(json_dumpb(view, NULL, 0, JSON_COMPACT) / VIEW_BYTES_PER_UNIT);

    json_t *message = json_pack("{ss si so}", "type", "answer", "ply", ply, "answer", reply);
    if (answer_has_threat(reply))
        aid_answer(request->from, message);
    else
        connection_answer(request->from, message);
    return true;
}

static bool answer(struct request *request, const struct match_record *record,
                   const struct referee *referee, enum viewer viewer, const json_t *events)
{
    json_auto_t *settings = record_settings(record),
                *view = record->game->view(referee->state, viewer);
    const struct knowledge known = {settings, view, events, referee_turn(referee)};
    json_t *question = NULL;

    return field_object(request->body, "question", FIELD_REQUIRED, &question, &request->why) &&
           send_reply(request, referee->ply, view,
                      record->game->query(&known, question, &request->why));
}

static bool query_exercise(struct request *request)
{
    struct transcript stream = {0};
    json_t *question = NULL;
    bool ok = field_object(request->body, "question", FIELD_REQUIRED, &question, &request->why) &&
              request_exercise_stream(request, &stream);
    int ply = stream.state_count - 1;

    ok = ok && field_int(request->body, "ply", FIELD_OPTIONAL, 0, ply, &ply, &request->why);
    json_auto_t *state = ok ? transcript_state(&stream, ply) : NULL;
    ok = ok && send_reply(request, ply, json_object_get(state, "view"),
                          transcript_query(&stream, ply, question, &request->why));
    transcript_clear(&stream);
    return ok;
}

static bool answer_as_of(struct request *request, const struct match_record *record, int ply,
                         enum viewer viewer)
{
    json_auto_t *events = json_array();
    struct referee *referee =
        replay_to(request->server->store, record, ply, collect_events, events);
    bool ok =
        referee ? answer(request, record, referee, viewer, events) : request_store_failed(request);

    request->work += ply / PLIES_PER_UNIT;
    free(referee);
    return ok;
}

static bool query_finished(struct request *request)
{
    struct match_record record = {0};
    struct match *live;
    const char *code = NULL;
    int ply = 0;
    bool ok =
        field_string(request->body, "match", FIELD_REQUIRED, &code, &request->why) &&
        request_match(request, code, &live, &record) &&
        (!live || refuse(&request->why, "that match is not over; watch it, and ask then")) &&
        field_int(request->body, "ply", FIELD_REQUIRED, 0, record.plies, &ply, &request->why) &&
        answer_as_of(request, &record, ply, VIEW_LOG);

    record_clear(&record);
    return ok;
}

bool handle_query(struct request *request)
{
    const struct match *match = request->from->match;
    enum viewer viewer = place_viewer(request->from->place);

    if (json_object_get(request->body, "exercise"))
        return query_exercise(request);
    if (json_object_get(request->body, "match"))
        return query_finished(request);
    if (!match || !match->referee)
        return refuse(&request->why, "\"query\" is for a running match, or names a finished one");
    if (match->record.game->has_secrets)
        return answer_as_of(request, &match->record, match->referee->ply, viewer);
    return answer(request, &match->record, match->referee, viewer, NULL);
}
