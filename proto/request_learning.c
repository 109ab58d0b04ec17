#include "proto/request_learning.h"

#include "proto/request_fields.h"

#include <limits.h>

bool list_lessons_request_read(const json_t *body, const struct game **game, struct why *why)
{
    return read_game(body, game, why);
}

bool play_exercise_request_read(const json_t *body, struct exercise_attempt *attempt,
                                struct why *why)
{
    *attempt = (struct exercise_attempt){0};
    return field_object(body, "exercise", FIELD_REQUIRED, &attempt->exercise, why) &&
           field_array(body, "actions", FIELD_OPTIONAL, &attempt->actions, why) &&
           field_bool(body, "reveal", FIELD_OPTIONAL, &attempt->reveal, why);
}

bool get_review_request_read(const json_t *body, const char **match, struct why *why)
{
    return field_string(body, "match", FIELD_REQUIRED, match, why);
}

json_t *get_puzzle_request_write(struct get_puzzle_request puzzle)
{
    return PACK(REQUEST_GET_PUZZLE, "ss so* sb", "game", puzzle.game->name, "difficulty",
                number_unless(puzzle.difficulty, 0), "daily", puzzle.daily);
}

bool get_puzzle_request_read(const json_t *body, struct get_puzzle_request *puzzle, struct why *why)
{
    *puzzle = (struct get_puzzle_request){.difficulty = DIFFICULTY_MIN};
    bool ok = read_game(body, &puzzle->game, why) &&
              field_int(body, "difficulty", FIELD_OPTIONAL, DIFFICULTY_MIN, DIFFICULTY_MAX,
                        &puzzle->difficulty, why) &&
              field_bool(body, "daily", FIELD_OPTIONAL, &puzzle->daily, why);
    if (puzzle->daily)
        puzzle->difficulty = DIFFICULTY_DAILY;
    return ok;
}

json_t *fork_request_write(struct fork_request fork)
{
    return PACK(REQUEST_FORK, "ss si si ss* ss* ss* sb so*", "match", fork.match, "ply", fork.ply,
                "seat", fork.seat, "token", fork.token, "look", fork.look, "once", fork.once,
                "same_bot", fork.same_bot, "bots", write_bots(fork.bots, fork.bot_count));
}

bool fork_request_read(const json_t *body, struct fork_request *fork, struct why *why)
{
    *fork = (struct fork_request){0};
    return field_string(body, "match", FIELD_REQUIRED, &fork->match, why) &&
           field_int(body, "ply", FIELD_REQUIRED, 0, INT_MAX, &fork->ply, why) &&
           field_int(body, "seat", FIELD_REQUIRED, 0, SEATS - 1, &fork->seat, why) &&
           field_string(body, "token", FIELD_OPTIONAL, &fork->token, why) &&
           field_bool(body, "same_bot", FIELD_OPTIONAL, &fork->same_bot, why) &&
           read_look(body, &fork->look, why) &&
           read_secret(body, "once", FIELD_OPTIONAL, &fork->once, why);
}

bool fork_request_read_bots(const json_t *body, const struct game *game, struct fork_request *fork,
                            struct why *why)
{
    return read_bots(body, game, fork->bots, &fork->bot_count, why) &&
           (fork->bot_count <= 1 || refuse_key(why, "bots", "has at most one entry in a fork"));
}

bool answer_has_threat(const json_t *answer)
{
    const json_t *of_preview = json_object_get(answer, "threats");

    return json_array_size(json_object_get(of_preview ? of_preview : answer, "actions")) > 0;
}
