/* The learner's try at one exercise, which is played here by the rules, with no server. */
#pragma once

#include "common/text.h"
#include "proto/exercise.h"

enum attempt_status { ATTEMPT_OPEN, ATTEMPT_RIGHT, ATTEMPT_SOLVED, ATTEMPT_WRONG };

/* Zero it to begin, and release it with attempt_clear(). Read it freely. */
struct attempt {
    json_t *exercise; /* NULL for none */
    json_t *actions;  /* the learner's own */
    struct transcript stream;
    int seat;
    enum attempt_status status;
    struct phrase say;      /* the task, or the answer to the last action */
    struct action solution; /* the next right action; after a wrong one, what was right instead */
};

/* If they refuse, the attempt stays as it was. */
bool attempt_begin(struct attempt *attempt, json_t *exercise, struct why *why);
bool attempt_play(struct attempt *attempt, const char *action, struct why *why);

/* Takes back the last action if it was wrong. */
void attempt_retry(struct attempt *attempt);

/* Lent. NULL once it is solved or wrong. */
json_t *attempt_legal(const struct attempt *attempt);

/* Does the exercise ask for this aid: "paths", "threats" or "sonar"? */
bool attempt_shows(const struct attempt *attempt, const char *aid);

void attempt_clear(struct attempt *attempt);
