#include "client/app/tournament/tournament_words.h"

#include "client/app/words.h"
#include "common/memory.h"

#include <ctype.h>

enum { NAMES_MAX = 3 };

struct phrase tournament_words_title(const json_t *state)
{
    const char *name = json_text(state, "name");

    return *name ? text_format("%s", name)
                 : text_format("Tournament %s", json_text(state, "tournament"));
}

struct phrase tournament_words_format(const json_t *state)
{
    struct phrase format = wording_label("tournament", json_text(state, "format"));

    *format.text = (char)tolower((unsigned char)*format.text);
    return text_format("%s, %s", words_game(state), format.text);
}

struct phrase tournament_words_listed(const json_t *listed)
{
    return text_format("%s (%s): %s, %s", tournament_words_title(listed).text,
                       tournament_words_format(listed).text, json_text(listed, "status"),
                       text_count(json_int(listed, "entrants", 0), "entrant").text);
}

struct phrase tournament_words_rules(const json_t *state)
{
    int count = json_int(state, "games", 1);
    const struct phrase length =
        json_is(state, "format", "timed")
            ? text_count(json_int(state, "minutes", 0), "minute")
            : text_format("%d match%s a pair", count, count == 1 ? "" : "es");

    return text_format("Rules: %s; no-show after %d s; %s", length.text,
                       json_int(state, "no_show_seconds", 0), words_rules(state).text);
}

struct phrase tournament_words_tie_breaks(const json_t *state)
{
    static const char *const columns[] = {" (H2H)", " (SB)"};
    struct phrase list = text_format("Tie-breaks:");
    const json_t *name;
    size_t i;

    json_array_foreach (json_object_get(state, "tie_breaks"), i, name)
        if (json_is_string(name))
            list = text_format("%s%s %s%s", list.text, i ? ", then" : "",
                               wording_label("tie_break", json_string_value(name)).text,
                               i < COUNT_OF(columns) ? columns[i] : "");
    return text_format("%s.", list.text);
}

struct phrase tournament_words_figures(const json_t *standing)
{
    const json_t *ties = json_object_get(standing, "tie_breaks");

    return text_format("%6g %3d %3d %3d %5g %6g",
                       json_number_value(json_object_get(standing, "points")),
                       json_int(standing, "wins", 0), json_int(standing, "draws", 0),
                       json_int(standing, "losses", 0), json_number_value(json_array_get(ties, 0)),
                       json_number_value(json_array_get(ties, 1)));
}

/* What is left now of a time in the state, or NO_LIMIT. */
static int ms_left(const struct client_tournament *tournament, const json_t *object,
                   const char *key, int64_t now)
{
    int ms = json_int(object, key, -1);

    return ms < 0 ? NO_LIMIT : time_until(tournament->told_at + ms, now);
}

struct phrase tournament_words_status(const struct client_tournament *tournament, int64_t now)
{
    int ms = ms_left(tournament, tournament->state, "ms_left", now);

    if (json_flag(tournament->state, "closing"))
        return text_format("last matches");
    return ms == NO_LIMIT ? text_format("%s", json_text(tournament->state, "status"))
                          : text_format("%s left", words_duration(ms).text);
}

static void add_name(struct phrase *list, int *count, const char *name)
{
    if (++*count <= NAMES_MAX)
        *list = text_format("%s%s%s", list->text, *count > 1 ? ", " : "", name);
}

static struct phrase with_the_rest(struct phrase list, int count)
{
    return count > NAMES_MAX ? text_format("%s and %d more", list.text, count - NAMES_MAX) : list;
}

static struct phrase tell_result(const struct client_tournament *tournament, const json_t *own)
{
    const json_t *standings = json_object_get(tournament->state, "standings"), *standing;
    struct phrase winners = {""}, place = {""};
    int count = 0;
    size_t i;

    json_array_foreach (standings, i, standing)
        if (json_int(standing, "rank", 0) == 1)
            add_name(&winners, &count, words_player(standing).text);
    if (count == 0 || json_array_size(json_object_get(tournament->state, "matches")) == 0)
        return text_format("The tournament is over, with no match played.");
    if (count == 1 && json_int(own, "rank", 0) == 1)
        return wording("tournament.won", NULL, NULL);
    if (own)
        place = text_format(" Your rank is %d of %zu.", json_int(own, "rank", 0),
                            json_array_size(standings));
    if (count > 1)
        return text_format("The tournament is over, and %s share first place.%s",
                           with_the_rest(winners, count).text, place.text);
    return text_format("%s%s", wording("tournament.won", winners.text, NULL).text, place.text);
}

/* Who they are is known only while the state has all the matches. */
static struct phrase tell_opponents(const struct client_tournament *tournament, const json_t *you)
{
    int own = json_int(you, "entrant", 0), left = json_int(you, "opponents_left", 0), count = 0;
    struct phrase names = {""};
    const json_t *standing;
    size_t i;

    json_array_foreach (json_object_get(tournament->state, "standings"), i, standing) {
        int other = json_int(standing, "entrant", 0);
        if (other != own && !json_is(standing, "state", "withdrawn") &&
            (int)json_array_size(client_tournament_meetings(tournament, own, other)) <
                json_int(tournament->state, "games", 0))
            add_name(&names, &count,
                     text_format("%s [%s]",
                                 *json_text(standing, "level") ? json_text(standing, "name")
                                                               : words_player(standing).text,
                                 json_text(standing, "state"))
                         .text);
    }
    if (left <= 0)
        return (struct phrase){""};
    if (count != left)
        return text_format(" You have %s left.", text_count(left, "opponent").text);
    return text_format(" Waiting for %s.", with_the_rest(names, count).text);
}

struct phrase tournament_words_next(const struct client_tournament *tournament, int64_t now)
{
    const json_t *state = tournament->state, *you = json_object_get(state, "you");
    const char *own = json_text(you, "state");
    int forfeit_ms = ms_left(tournament, you, "forfeit_ms", now);
    bool is_open = json_is(state, "status", "open"), is_ready = text_equal(own, "ready");

    if (json_is(state, "status", "finished"))
        return tell_result(tournament,
                           tournament_standing(tournament->state, json_int(you, "entrant", 0)));
    if (json_flag(state, "closing") && !text_equal(own, "playing"))
        return text_format("No more matches are paired. The tournament ends with those under way.");
    if (client_tournament_is_entering(tournament) || client_tournament_is_resting(tournament))
        return text_format("You are ready in a moment.");
    if (is_open && client_tournament_is_organizer(tournament) && (is_ready || !*own))
        return text_format("%s%s", is_ready ? "You have entered. " : "",
                           wording("tournament.start_it", NULL, NULL).text);
    if (!*own)
        return text_format("You have not entered, and %s.",
                           is_open ? "it has yet to start" : "can still do so");
    if (is_open && is_ready)
        return wording("entry.before_start", NULL, NULL);

    const struct phrase forfeit = wording(forfeit_ms == NO_LIMIT ? "" : "entry.forfeit", NULL,
                                          words_duration(forfeit_ms).text);
    return text_format("%s%s%s%s", wording(text_format("entry.%s", own).text, NULL, NULL).text,
                       is_ready ? tell_opponents(tournament, you).text : "",
                       *forfeit.text ? " " : "", forfeit.text);
}

struct phrase tournament_words_match(const struct client_tournament *tournament,
                                     const json_t *match)
{
    struct phrase names[SEATS];
    int winner = message_seat_of(match, "winner");

    for (int seat = 0; seat < SEATS; seat++) {
        const json_t *standing =
            tournament_standing(tournament->state, tournament_match_entrant(match, seat));
        names[seat] = standing ? words_player(standing) : text_format("(removed)");
    }
    if (json_is(match, "status", "running"))
        return text_format("%s is playing %s", names[0].text, names[1].text);
    return text_format("%s %s %s: %s", names[winner == 1].text,
                       winner == NO_SEAT ? "drew with" : "beat", names[winner != 1].text,
                       wording_label("end", json_text(match, "reason")).text);
}

struct phrase tournament_words_cell(const struct client_tournament *tournament, int one, int other)
{
    const json_t *match;
    bool is_live = false, has_result = false;
    double points = 0;
    size_t i;

    json_array_foreach (client_tournament_meetings(tournament, one, other), i, match) {
        bool is_running = json_is(match, "status", "running");
        is_live |= is_running;
        has_result |= !is_running;
        points += tournament_match_points(match, tournament_match_entrant(match, 1) == one);
    }
    return text_format("%s%s", has_result ? text_format("%g", points).text : "",
                       is_live ? "*" : "");
}
