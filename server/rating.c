#include "server/rating.h"

#include <math.h>

enum { ELO_STEP = 32, ELO_SCALE = 400 };

bool rating_counts(const struct match_record *match)
{
    enum end_reason reason = end_reason_find(match->reason);
    bool both_left =
        match->result == RESULT_DRAW && (reason == END_ABANDONED || reason == END_STALLED);

    return !both_left && !match->is_fork && !match->annulled && record_was_seen(match) &&
           match->seats[0].player_id != match->seats[1].player_id;
}

double rating_of_bot(const struct game *game, const struct seat_record *seat)
{
    const struct game_level *level = game_level_find(game, seat->player.level);
    bool tuned = seat->bot.lookahead != BOT_UNSET || seat->bot.skill != BOT_UNSET ||
                 seat->bot.think_ms != BOT_UNSET;

    return level && !tuned ? level->rating : UNRATED;
}

enum rated rating_at_stake(const struct match_record *match)
{
    const struct seat_record *seats = match->seats;

    for (int seat = 0; seat < SEATS && !match->is_fork; seat++)
        if (seats[seat].player_id && seats[seat].player_id != seats[1 - seat].player_id &&
            (seats[1 - seat].player_id || rating_of_bot(match->game, &seats[1 - seat]) != UNRATED))
            return record_has_standard_rules(match) ? RATED_YES : RATED_NO;
    return RATED_NO;
}

struct career career_after(struct career before, const struct match_record *match, int seat,
                           double opponent)
{
    struct career after = before;
    double score = 0.5;

    after.plies += match->plies;
    if (match->result == RESULT_DRAW) {
        after.draws++;
        after.streak = 0;
    } else if ((int)match->result == seat) {
        after.wins++;
        after.streak = before.streak > 0 ? before.streak + 1 : 1;
        score = 1;
    } else {
        after.losses++;
        after.streak = before.streak < 0 ? before.streak - 1 : -1;
        score = 0;
    }
    if (opponent != UNRATED && match->rated == RATED_YES)
        after.rating +=
            ELO_STEP * (score - 1 / (1 + pow(10, (opponent - before.rating) / ELO_SCALE)));
    if (match->seats[seat].aided)
        after.rating = fmin(after.rating, before.rating);
    return after;
}
