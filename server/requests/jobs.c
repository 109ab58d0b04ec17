/* Hints, reviews and puzzles, each of which is a job. */
#include "common/text.h"
#include "proto/request_learning.h"
#include "server/aid.h"
#include "server/bot_cap.h"
#include "server/caps.h"
#include "server/job.h"
#include "server/log.h"
#include "server/requests/request.h"

#include <stdlib.h>

static json_t *job_started(const char *name)
{
    return json_pack("{ss ss}", "type", "job_started", "job", name);
}

static bool start_job(struct request *request, const struct job_plan *plan)
{
    struct job_count others = jobs_count_others(request->from);
    struct why cause;

    if (others.all >= JOBS_MAX || others.of_peer >= JOBS_PER_ADDRESS)
        return deny(request, ERROR_LIMIT_REACHED,
                    "the computer player is busy with other hints, reviews and puzzles; try again");
    if (!request->from->job && !bot_cap_admits(request->server, NULL, 1, &cause))
        return deny(request, ERROR_LIMIT_REACHED, "%s", cause.text);
    /* Writing the child's input costs as much as a catch-up. */
    peer_spend(request->from->peer, ALLOW_WORK, plan->plies);
    if (job_start(request->from, plan, &cause))
        return true;
    server_log("cannot start a %s: %s", plan->name, cause.text);
    return deny(request, ERROR_LIMIT_REACHED, "the server could not start its computer player");
}

static bool start_and_answer(struct request *request, const struct job_plan *plan)
{
    if (!start_job(request, plan))
        return false;
    connection_answer(request->from, job_started(plan->name));
    return true;
}

static void pass_on(struct connection *asker, const char *type, json_t *about, json_t *line)
{
    json_object_set_new(line, "type", json_string(type));
    json_object_update(line, about);
    connection_send(asker, json_incref(line));
}

static bool hear_hint(struct connection *asker, json_t *about, json_t *line)
{
    pass_on(asker, "hint", about, line);
    return true;
}

bool handle_get_hint(struct request *request)
{
    const struct match *match = request->from->match;
    int seat = request->from->place, ply = match->referee->ply;

    if (!match_faces_own_bot(match, seat))
        return deny(request, ERROR_UNAUTHORIZED, "hints are only for matches against the computer");
    if (match_turn(match) != seat)
        return deny(request, ERROR_NOT_YOUR_TURN, "a hint is for your own move");

    json_auto_t *about = json_pack("{ss si}", "match", match->record.code, "ply", ply);
    const struct job_plan plan = {"hint",         {"review", "-", "--hint"}, hear_hint, about,
                                  &match->record, place_viewer(seat),        ply};
    if (!start_job(request, &plan))
        return false;
    aid_answer(request->from, job_started(plan.name));
    return true;
}

bool handle_note_aid(struct request *request)
{
    aid_answer(request->from, message_new("aid_noted"));
    return true;
}

static bool hear_review(struct connection *asker, json_t *about, json_t *line)
{
    bool is_last = message_is(line, "summary");

    pass_on(asker, is_last ? "review_summary" : "review_move", about, line);
    return is_last;
}

static bool review(struct request *request, const struct match_record *match)
{
    json_auto_t *about = json_pack("{ss}", "match", match->code);
    const struct job_plan plan = {
        "review", {"review", "-", "--json"}, hear_review, about, match, VIEW_LOG, match->plies};

    if (match->plies > REVIEW_PLIES_MAX)
        return deny(request, ERROR_LIMIT_REACHED,
                    "the server reviews at most %d moves; run highwave-bot review on the log",
                    REVIEW_PLIES_MAX);
    return start_and_answer(request, &plan);
}

bool handle_get_review(struct request *request)
{
    struct match_record record = {0};
    const char *code = NULL;
    bool ok = get_review_request_read(request->body, &code, &request->why) &&
              request_finished_match(request, code, &record) && review(request, &record);

    record_clear(&record);
    return ok;
}

/* The `puzzle` message, lent, if that day's has been made. */
static json_t *daily_puzzle(const struct server *server, const json_t *about)
{
    json_t *puzzle = json_object_get(server->daily_puzzles, json_text(about, "game"));

    return json_is(puzzle, "day", json_text(about, "day")) ? puzzle : NULL;
}

static bool hear_puzzle(struct connection *asker, json_t *about, json_t *line)
{
    json_auto_t *puzzle = json_pack("{sO}", "exercise", json_object_get(line, "exercise"));

    if (!puzzle)
        return false;
    pass_on(asker, "puzzle", about, puzzle);
    if (json_object_get(about, "day"))
        json_object_set(asker->server->daily_puzzles, json_text(about, "game"), puzzle);
    return true;
}

/* A day's seed follows from the server and the date, so that a restart makes the same puzzle. */
static long puzzle_seed(const struct server *server, const json_t *about)
{
    const char *day = json_text(about, "day");
    struct secret bits =
        *day ? secret_hash(text_format("%s %s", store_server_id(server->store), day).text)
             : secret_new();

    return strtol(text_format("%.7s", bits.text).text, NULL, 16);
}

bool handle_get_puzzle(struct request *request)
{
    struct get_puzzle_request asked;

    if (!get_puzzle_request_read(request->body, &asked, &request->why))
        return false;

    const struct phrase today = text_format("%.10s", clock_timestamp().text);
    json_auto_t *about = json_pack("{ss si ss*}", "game", asked.game->name, "difficulty",
                                   asked.difficulty, "day", asked.daily ? today.text : NULL);
    json_t *made = daily_puzzle(request->server, about);
    if (made) {
        job_end(request->from);
        connection_answer(request->from, job_started("puzzle"));
        connection_send(request->from, json_incref(made));
        return true;
    }

    const struct phrase moves = text_format("--moves=%d", asked.difficulty),
                        seed = text_format("--seed=%ld", puzzle_seed(request->server, about));
    const struct job_plan plan = {
        "puzzle",
        {"puzzles", "--game", asked.game->name, "--count=1", moves.text, seed.text},
        hear_puzzle,
        about};
    return start_and_answer(request, &plan);
}

bool handle_cancel_job(struct request *request)
{
    job_end(request->from);
    connection_answer(request->from, message_new("job_cancelled"));
    return true;
}
