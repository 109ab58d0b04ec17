#include "client/bot/arena/progress.h"

int round_length(const struct plan *plan, const struct round *round)
{
    return plan->games - SEATS * round->index == 1 ? 1 : SEATS;
}

bool round_has_played(const struct round *round, int match)
{
    return *round->files[match].code;
}

bool round_is_over(const struct plan *plan, const struct round *round)
{
    return round_has_played(round, 0) && round_has_played(round, round_length(plan, round) - 1);
}

int round_entrant(const struct round *round, int match, int seat)
{
    return round->entrants[(match + seat) % SEATS];
}

struct phrase round_key(const struct round *round)
{
    return text_format("%d %d %d", round->entrants[0], round->entrants[1], round->index);
}

void progress_start(struct progress *progress, const struct plan *plan)
{
    *progress = (struct progress){.sprt = plan->sprt, .counted = json_object()};
    results_start(&progress->results, plan->entrants, plan->entrant_count);
}

void progress_clear(struct progress *progress)
{
    results_clear(&progress->results);
    json_decref(progress->counted);
}

bool progress_may_pair(const struct progress *progress, const struct plan *plan, int first,
                       int second)
{
    return first < second && second < plan->entrant_count &&
           pairing_owed(&progress->results.table, (struct round_robin){1, plan->opponents}, first,
                        second) > 0;
}

bool progress_has(const struct progress *progress, const struct round *round)
{
    return json_object_get(progress->counted, round_key(round).text) != NULL;
}

void progress_add_match(struct progress *progress, const struct round *round, int match)
{
    const int seated[] = {round_entrant(round, match, 0), round_entrant(round, match, 1)};

    results_add(&progress->results, seated, &round->outcomes[match]);
    progress->matches++;
}

void progress_add(struct progress *progress, const struct plan *plan, const struct round *round)
{
    int half_points = 0;

    for (int match = 0; match < round_length(plan, round); match++) {
        enum result result = round->outcomes[match].result;
        progress_add_match(progress, round, match);
        half_points += result == RESULT_DRAW ? 1 : round_entrant(round, match, result) == 0 ? 2 : 0;
    }
    progress->sprt.rounds[half_points]++;
    json_object_set_new(progress->counted, round_key(round).text, json_true());
}
