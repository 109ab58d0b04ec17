/* One exercise after another: a game's course, or its puzzles. It keeps the user's progress and
 * streak, and fetches each puzzle from a server. Read the struct freely. */
#pragma once

#include "client/app/app.h"
#include "client/app/study/attempt.h"

enum study_kind {
    STUDY_LESSONS,
    STUDY_PUZZLES,
    STUDY_DAILY, /* the puzzle of the day, which the usual ones then follow */
};

/* Fill in the first part and zero the rest, call study_begin(), and release it with study_end(). */
struct study {
    struct app *app;
    const struct game *game;
    enum study_kind kind;
    const struct server_target *server; /* for puzzles, lent; NULL for this computer's */
    void (*fetched)(void *context); /* optional; from the event loop, once `link` is NULL again */
    void *context;

    struct attempt attempt; /* has no exercise while one is fetched, or after a failure */
    struct why error;       /* of that failure */
    struct link *link;      /* while a puzzle is fetched */
    int lesson;
    int difficulty;
    struct phrase day; /* of the puzzle of the day */
    bool counts;       /* solving this puzzle would add to the streak */
};

/* A course begins at its first lesson that is not done. */
void study_begin(struct study *study);
void study_end(struct study *study);

void study_open_lesson(struct study *study, int lesson);
bool study_is_at_last_lesson(const struct study *study);

/* Goes on to the next exercise, or tries again to fetch one. Skipping a puzzle ends the streak. */
void study_next(struct study *study);

bool study_play(struct study *study, const char *action, struct why *why);

/* Takes back a wrong move, and gives the right one, lent. That ends the streak. */
const char *study_reveal(struct study *study);

/* The board has helped, so this puzzle will not add to the streak. */
void study_note_aid(struct study *study);

struct phrase study_title(const struct study *study); /* "Lesson 2 of 7: A mirror" */
struct phrase study_score(const struct study *study); /* "streak 3, best 5"; "1 of 7 done" */

/* The latter, with no study open. */
struct phrase study_describe_progress(const struct preferences *preferences,
                                      const struct game *game, enum study_kind kind);
