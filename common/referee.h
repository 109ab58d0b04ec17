/* What all games share: turns, lost moves, the move limit, and when chance is asked for. Live play,
 * a restart, a catch-up and the check of a log all go through here. */
#pragma once

#include "common/game.h"

#include <stdalign.h>
#include <stddef.h>

/* One block with no pointers of its own: release it with free(). */
struct referee {
    const struct game *game;
    int ply, max_moves;
    enum result result;
    const char *reason; /* why the rules ended the match, once they have */
    alignas(max_align_t) unsigned char state[];
};

/* What one move did. Release it with ply_clear(). A zeroed one stands for ply 0. */
struct ply {
    struct action action; /* empty for a lost move */
    json_t *events;       /* all of them, chance included */
    json_t *chance;       /* the events that dice decided, or NULL if there are none */
};

/* `settings` are complete, and `setup` is the log's view of ply 0. */
struct referee *referee_new(const struct game *game, const json_t *settings, bool any_bot,
                            const json_t *setup, struct why *why);
struct referee *referee_copy(const struct referee *referee);

/* The seat to move, or NO_SEAT once the rules have ended the match. */
int referee_turn(const struct referee *referee);

/* Makes a move, or loses it if `action` is NULL, and rolls the dice. A refusal changes nothing. */
bool referee_play(struct referee *referee, const char *action, struct rng *rng, struct ply *ply,
                  struct why *why);

/* The same with chance as recorded (NULL for none). After a refusal the referee is of no use. */
bool referee_replay(struct referee *referee, const char *action, const json_t *chance,
                    struct ply *ply, struct why *why);

/* May this viewer be told the action of the newest ply? */
bool referee_shows_action(const struct referee *referee, enum viewer viewer);

void ply_clear(struct ply *ply);
