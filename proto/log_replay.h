/* Playing a log again by the rules: to verify it, to review it, or to show it as one seat saw it.
 * For a log that was read from a file, a reason begins with the line's number. */
#pragma once

#include "common/referee.h"
#include "proto/transcript.h"

/* Gets each ply, from 0, just after the referee has played it. `logged` is the log's state for it,
 * lent, which the visitor may change. False stops the replay. */
typedef bool log_visitor(void *context, const struct referee *referee, const struct ply *ply,
                         json_t *logged, struct why *why);

bool log_replay(const struct transcript *log, log_visitor *visit, void *context, struct why *why);

/* One step of that: plays a state's `action`, with the chance that is among its `events`. */
bool log_replay_move(const struct transcript *log, struct referee *referee, const json_t *state,
                     struct ply *ply, struct why *why);

/* For a visitor: adds the ply to a stream, as that seat was told it in the live match. */
bool log_tell_seat(struct transcript *seen, int seat, const struct referee *referee,
                   const struct ply *ply, struct why *why);

/* A seat's whole stream, in a transcript that the caller clears whether or not this succeeds. */
bool log_as_seen(const struct transcript *log, int seat, struct transcript *seen, struct why *why);
