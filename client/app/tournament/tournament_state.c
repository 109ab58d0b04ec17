#include "client/app/tournament/tournament_state.h"

#include "common/text.h"
#include "proto/message.h"

#include <limits.h>
#include <strings.h>

int tournament_add_page(json_t **whole, const json_t *page)
{
    /* Each page must be older than the last, or a server could keep this going for ever. */
    int next = json_int(page, "next", 0);
    bool has_more = next > 0 && next < json_int(*whole, "next", INT_MAX);
    json_t *matches = json_array();

    json_array_extend(matches, json_object_get(page, "matches"));
    json_array_extend(matches, json_object_get(*whole, "matches"));
    if (!*whole)
        *whole = json_copy((json_t *)page);
    json_object_set_new(*whole, "matches", matches);
    json_object_set(*whole, "next", json_object_get(page, "next"));
    return has_more ? next : 0;
}

const json_t *tournament_standing(const json_t *state, int entrant)
{
    const json_t *standing;
    size_t i;

    json_array_foreach (json_object_get(state, "standings"), i, standing)
        if (json_int(standing, "entrant", -1) == entrant)
            return standing;
    return NULL;
}

/* 0 for another name. The exact spelling counts most, and then being still in the tournament. */
static int name_fit(const json_t *standing, const char *typed)
{
    if (strcasecmp(json_text(standing, "name"), typed) != 0)
        return 0;
    return 1 + 2 * json_is(standing, "name", typed) + !json_is(standing, "state", "withdrawn");
}

int tournament_find_entrant(const json_t *state, const char *typed, struct why *why)
{
    const json_t *standing;
    int entrant = 0, best = 1, count = 0;
    long number;
    size_t i;

    json_array_foreach (json_object_get(state, "standings"), i, standing) {
        int fit = name_fit(standing, typed);
        if (fit < best)
            continue;
        count = fit > best ? 1 : count + 1;
        best = fit;
        entrant = json_int(standing, "entrant", 0);
        if (count == 1)
            why_set(why, "several entrants are called %s; give a number:", typed);
        why_append(why, "%s %d (ranked %d)", count > 1 ? " or" : "", entrant,
                   json_int(standing, "rank", 0));
    }
    if (count > 0)
        return count == 1 ? entrant : 0;
    if (text_to_long(typed + (*typed == '#'), 1, INT16_MAX, &number))
        return (int)number;
    why_set(why, "no entrant is called %s", typed);
    return 0;
}

int tournament_match_entrant(const json_t *match, int seat)
{
    return (int)json_integer_value(json_array_get(json_object_get(match, "entrants"), seat));
}

double tournament_match_points(const json_t *match, int seat)
{
    int winner = message_seat_of(match, "winner");

    return !json_is(match, "status", "finished") ? 0 : winner == NO_SEAT ? 0.5 : winner == seat;
}
