/* The requests for learning a game: lessons, puzzles, hints, reviews and forks. They keep to the
 * rules in request.h. Those with no writer are sent by no C program. */
#pragma once

#include "proto/exercise.h"
#include "proto/request.h"

enum { DIFFICULTY_MIN = 1, DIFFICULTY_DAILY = 2, DIFFICULTY_MAX = 3 };

bool list_lessons_request_read(const json_t *body, const struct game **game, struct why *why);

/* It also serves a `query` that has an exercise. */
bool play_exercise_request_read(const json_t *body, struct exercise_attempt *attempt,
                                struct why *why);

bool get_review_request_read(const json_t *body, const char **match, struct why *why);

/* The writer omits a difficulty of zero. */
struct get_puzzle_request {
    const struct game *game;
    int difficulty;
    bool daily;
};
json_t *get_puzzle_request_write(struct get_puzzle_request puzzle);
bool get_puzzle_request_read(const json_t *body, struct get_puzzle_request *puzzle,
                             struct why *why);

struct fork_request {
    const char *match, *token, *look, *once;
    int ply, seat;
    bool same_bot;
    int bot_count;
    struct add_bot_request bots[SEATS];
};
json_t *fork_request_write(struct fork_request fork);

/* The bots are read apart, since their levels depend on the game of the match that is named. */
bool fork_request_read(const json_t *body, struct fork_request *fork, struct why *why);
bool fork_request_read_bots(const json_t *body, const struct game *game, struct fork_request *fork,
                            struct why *why);

/* Does the answer to a query tell of a threat? Showing that to a player is aid. */
bool answer_has_threat(const json_t *answer);
