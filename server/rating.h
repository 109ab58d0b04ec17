/* A recorded player's rating and totals in one game, and how a result changes them. */
#pragma once

#include "server/record.h"

enum { RATING_START = 1200 };

struct career {
    int wins, losses, draws;
    int streak; /* negative for losses */
    int64_t plies;
    double rating;
};

/* Whether a finished match goes into the records at all. */
bool rating_counts(const struct match_record *match);

/* For a match with both seats taken: can its result move a rating? */
enum rated rating_at_stake(const struct match_record *match);

/* The fixed rating of the server's own bot at a plain level; UNRATED for any other seat. */
double rating_of_bot(const struct game *game, const struct seat_record *seat);

/* `opponent` is that rating before the match. Against UNRATED, or in a match that is not
 * rated, all changes but the rating. */
struct career career_after(struct career before, const struct match_record *match, int seat,
                           double opponent);
