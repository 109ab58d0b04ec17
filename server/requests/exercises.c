/* Lessons, and the playing of an exercise, for clients that have no rules of their own. */
#include "common/embedded.h"
#include "common/text.h"
#include "proto/request_learning.h"
#include "server/caps.h"
#include "server/requests/request.h"

/* Each game's lessons.json, named by its path below common/games. */
extern const struct embedded_file lesson_files[];

bool handle_list_lessons(struct request *request)
{
    const struct game *game;
    json_t *lessons = NULL;

    if (!list_lessons_request_read(request->body, &game, &request->why))
        return false;
    for (const struct embedded_file *file = lesson_files; file->name && !lessons; file++)
        if (text_equal(file->name, text_format("%s/lessons.json", game->name).text))
            lessons = json_loadb(file->bytes, file->length, 0, NULL);
    connection_answer(request->from, json_pack("{ss ss so}", "type", "lessons", "game", game->name,
                                               "lessons", lessons ? lessons : json_array()));
    return true;
}

/* The `exercise` message. A refusal may come after the longest stream, and a wrong move is followed
 * by a search for threats, so both cost more. */
static json_t *play(struct request *request)
{
    struct exercise_attempt attempt;

    if (!play_exercise_request_read(request->body, &attempt, &request->why))
        return NULL;
    json_t *message = exercise_play(attempt, &request->why);
    if (message)
        request->work += (int)(json_dumpb(message, NULL, 0, JSON_COMPACT) / BYTES_PER_UNIT);
    if (!message || json_is(message, "verdict", "wrong"))
        request->work += WORK_PER_PASS;
    if (!message && request->why.kind == WHY_ILLEGAL_ACTION)
        request->code = ERROR_ILLEGAL_ACTION;
    return message;
}

bool handle_play_exercise(struct request *request)
{
    json_t *message = play(request);

    if (message)
        connection_answer(request->from, message);
    return message;
}

bool request_exercise_stream(struct request *request, struct transcript *stream)
{
    json_auto_t *message = play(request);

    return message && exercise_transcript(message, stream, &request->why);
}
