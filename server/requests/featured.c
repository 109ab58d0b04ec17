/* Which match a big screen should show. */
#include "proto/request_challenge.h"
#include "server/news.h"
#include "server/requests/request.h"
#include "server/tournament/registry.h"

#include <math.h>
#include <strings.h>

enum { LIVELY_MS = 60000, MATCHES_PER_UNIT = 200 };

/* What makes a match worth watching, weightiest first. More is better in each. */
enum merit {
    MERIT_NOT_AVOIDED,
    MERIT_ATTENDED,
    MERIT_LIVELY,
    MERIT_LEADERS,
    MERIT_PEOPLE,
    MERIT_WATCHERS,
    MERIT_RATINGS,
    MERIT_LAST_MOVE,
    MERITS
};

struct merits {
    int64_t of[MERITS];
};

/* Looked up once for each match. A guest counts as a new player. */
static int ratings_of(struct match *match)
{
    if (match->ratings)
        return match->ratings;
    for (int seat = 0; seat < SEATS; seat++) {
        double rating = store_rating(match->server->store, &match->record, seat);
        match->ratings += rating == UNRATED ? RATING_START : (int)lround(rating);
    }
    return match->ratings;
}

static struct merits merits_of(struct match *match, const char *avoid)
{
    const struct seat_record *seats = match->record.seats;

    return (struct merits){{
        [MERIT_NOT_AVOIDED] = !avoid || strcasecmp(avoid, match->record.code) != 0,
        [MERIT_ATTENDED] = !match->places[0].away_since && !match->places[1].away_since,
        [MERIT_LIVELY] = match->turn_began && match_time_used(match) < LIVELY_MS,
        [MERIT_LEADERS] = match->leaders,
        [MERIT_PEOPLE] = !seats[0].player.bot + !seats[1].player.bot,
        [MERIT_WATCHERS] = match->watcher_count,
        [MERIT_RATINGS] = ratings_of(match),
        [MERIT_LAST_MOVE] = match->turn_began,
    }};
}

static bool is_better(const struct merits *one, const struct merits *other)
{
    for (int merit = 0; merit < MERITS; merit++)
        if (one->of[merit] != other->of[merit])
            return one->of[merit] > other->of[merit];
    return false;
}

/* NULL if no public match is running. */
static const struct match *best_match(struct server *server, const char *avoid)
{
    struct match *match, *best = NULL;
    struct merits most = {0};

    TAILQ_FOREACH (match, &server->running_matches, in_server) {
        if (!record_is_listed(&match->record))
            continue;
        const struct merits merits = merits_of(match, avoid);
        if (!best || is_better(&merits, &most)) {
            best = match;
            most = merits;
        }
    }
    return best;
}

bool handle_get_featured(struct request *request)
{
    const char *avoid;
    bool notify;

    if (!get_featured_request_read(request->body, &avoid, &notify, &request->why))
        return false;

    const struct match *match = best_match(request->server, avoid);
    request->work += request->server->match_count / MATCHES_PER_UNIT;
    request->from->wants_news |= notify ? NEWS_LOBBY : 0;
    connection_answer(request->from, json_pack("{ss ss? ss?}", "type", "featured", "match",
                                               match ? match->record.code : NULL, "tournament",
                                               tournaments_featured(request->server)));
    return true;
}
