/* A tournament in plain words, as words.h gives a match. */
#pragma once

#include "client/app/tournament/client_tournament.h"

#define TOO_OLD_FOR_TOURNAMENTS "this server is too old to have tournaments"

/* These take a `tournament` message, or an entry of `tournaments`. */
struct phrase tournament_words_title(const json_t *state);
struct phrase tournament_words_format(const json_t *state); /* "Laserwars, round robin" */

/* "Friday (Laserwars, round robin): open, 3 entrants" */
struct phrase tournament_words_listed(const json_t *listed);

/* The no-show time, and the settings of its matches. */
struct phrase tournament_words_rules(const json_t *state);
struct phrase tournament_words_tie_breaks(const json_t *state);

/* The figures of a standing, to stand under these. */
#define STANDING_HEADINGS "Points   W   D   L   H2H     SB"
struct phrase tournament_words_figures(const json_t *standing);

/* "open", "running", "12:30 left" */
struct phrase tournament_words_status(const struct client_tournament *tournament, int64_t now);

/* What happens next for the user. */
struct phrase tournament_words_next(const struct client_tournament *tournament, int64_t now);

/* "mo beat jo (guest): resigned", for one of its `matches`. */
struct phrase tournament_words_match(const struct client_tournament *tournament,
                                     const json_t *match);

/* A cell of the cross table: the points of `one` against `other`, with "*" while they play. It is
 * empty if they have yet to meet. */
struct phrase tournament_words_cell(const struct client_tournament *tournament, int one, int other);
