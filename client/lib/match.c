/* A match: the referee, and the moves so far, from which any viewer's stream can be told. */
#include "client/lib/internal.h"
#include "proto/message.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)HIGHWAVE_WATCHER == (int)VIEW_WATCHER && (int)HIGHWAVE_LOG == (int)VIEW_LOG &&
                   (int)HIGHWAVE_NO_SEAT == (int)NO_SEAT,
               "viewers and seats are passed on as they are");

enum { SPARE_PLIES = 32 };

static struct referee *first_referee(const struct game *game, json_t *start, const json_t *setup,
                                     struct why *why)
{
    return referee_new(game, json_object_get(start, "settings"),
                       transcript_any_bot(&(struct transcript){.start = start}), setup, why);
}

highwave_match *match_begin(const struct game *game, json_t *start, json_t *setup, uint64_t seed,
                            struct why *why)
{
    struct referee *referee = first_referee(game, start, setup, why);

    if (!referee)
        return NULL;
    highwave_match *match = xmalloc(sizeof *match);
    *match = (highwave_match){referee, json_incref(start), json_incref(setup), .seed = seed};
    match_record(match, (struct ply){0});
    return match;
}

void match_record(highwave_match *match, struct ply ply)
{
    int at = match->referee->ply;

    if (at >= match->room) {
        match->plies = xrealloc(match->plies, (2 * at + SPARE_PLIES) * sizeof ply);
        match->room = 2 * at + SPARE_PLIES;
    }
    match->plies[at] = ply;
    match->last = at;
}

/* Neither player counts as a bot, so that things appear by chance if the settings say so. */
static json_t *local_start(const struct game *game, json_t *settings)
{
    return message_start("LOCAL2", game, "1970-01-01T00:00:00Z", settings,
                         json_pack("[oo]", message_player(&(struct player){"seat 0"}),
                                   message_player(&(struct player){"seat 1"})));
}

static highwave_match *deal(const char *name, const char *text, uint64_t seed, struct why *why)
{
    const struct game *game = game_find(name, why);
    struct rng rng = rng_seeded(seed);
    json_auto_t *given = game ? read_object(text, "settings", why) : NULL;
    json_auto_t *settings = given ? settings_complete(game, given, why) : NULL;
    json_auto_t *setup = settings ? game->roll_setup(settings, &rng, why) : NULL;
    json_auto_t *start = setup ? allocated(local_start(game, settings)) : NULL;

    return start ? match_begin(game, start, setup, seed, why) : NULL;
}

highwave_match *highwave_match_new(const char *game, const char *settings, uint64_t seed,
                                   highwave_error *error)
{
    struct why why;

    GUARD(error, NULL);
    if (!is_given(game, error))
        return NULL;
    highwave_match *match = deal(game, settings, seed, &why);
    return match ? match : report(error, HIGHWAVE_BAD_ARGUMENT, why.text);
}

/* Nothing changes the JSON that they share, and jansson counts its references atomically. */
static highwave_match *copy_of(const highwave_match *match)
{
    highwave_match *copy = xmalloc(sizeof *copy);

    *copy = *match;
    copy->referee = referee_copy(match->referee);
    copy->plies = xmalloc(match->room * sizeof *copy->plies);
    copy->notes = NULL;
    json_incref(copy->start);
    json_incref(copy->setup);
    for (int i = 0; i <= match->last; i++) {
        copy->plies[i] = match->plies[i];
        json_incref(copy->plies[i].events);
        json_incref(copy->plies[i].chance);
    }
    return copy;
}

highwave_match *highwave_match_copy(const highwave_match *match, highwave_error *error)
{
    GUARD(error, NULL);
    return is_given(match, error) ? copy_of(match) : NULL;
}

void highwave_match_free(highwave_match *match)
{
    if (!match)
        return;
    for (int i = 0; i <= match->last; i++)
        ply_clear(&match->plies[i]);
    json_decref(match->start);
    json_decref(match->setup);
    free(match->plies);
    free(match->referee);
    free(match->notes);
    free(match);
}

bool highwave_match_status(const highwave_match *match, highwave_status *status,
                           highwave_error *error)
{
    if (!is_given(match, error) || !is_given(status, error))
        return false;
    const struct referee *referee = match->referee;
    int winner = referee->result < RESULT_DRAW ? (int)referee->result : NO_SEAT;
    *status = (highwave_status){referee->ply, referee_turn(referee), winner, referee->reason};
    return true;
}

char *highwave_match_settings(const highwave_match *match, highwave_error *error)
{
    GUARD(error, NULL);
    if (!is_given(match, error))
        return NULL;
    return as_text(json_incref(json_object_get(match->start, "settings")));
}

static char *legal_lines(const struct referee *referee)
{
    struct action actions[LEGAL_MAX];
    int turn = referee_turn(referee);
    int count = turn == NO_SEAT ? 0 : referee->game->legal(referee->state, turn, actions);
    char *lines = xmalloc(count * ACTION_MAX + 1), *end = stpcpy(lines, "");

    for (int i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, actions[i].text), "\n");
    return lines;
}

char *highwave_match_legal(const highwave_match *match, highwave_error *error)
{
    GUARD(error, NULL);
    return is_given(match, error) ? legal_lines(match->referee) : NULL;
}

/* Each ply has dice of its own, so a stream and the seed are all that it takes to restore a match.
 */
bool match_act(highwave_match *match, const char *action, highwave_error *error)
{
    struct rng first = rng_seeded(match->seed);
    struct rng dice = rng_seeded(rng_next(&first) + (uint64_t)match->referee->ply);
    bool is_over = referee_turn(match->referee) == NO_SEAT;
    struct ply ply;
    struct why why;

    if (!referee_play(match->referee, action, &dice, &ply, &why)) {
        report(error, is_over ? HIGHWAVE_MATCH_OVER : HIGHWAVE_ILLEGAL_ACTION, why.text);
        return false;
    }
    match_record(match, ply);
    return true;
}

bool highwave_match_act(highwave_match *match, const char *action, highwave_error *error)
{
    GUARD(error, false);
    return is_given(match, error) && is_given(action, error) && match_act(match, action, error);
}

char *highwave_match_events(const highwave_match *match, highwave_error *error)
{
    GUARD(error, NULL);
    if (!is_given(match, error))
        return NULL;
    return as_text(match->last ? json_incref(match->plies[match->last].events) : json_array());
}

static bool is_viewer(int viewer, highwave_error *error)
{
    return (viewer >= 0 && viewer < VIEWERS) ||
           reject(error, "a viewer is 0, 1, HIGHWAVE_WATCHER or HIGHWAVE_LOG");
}

char *highwave_match_view(const highwave_match *match, int viewer, highwave_error *error)
{
    GUARD(error, NULL);
    if (!is_given(match, error) || !is_viewer(viewer, error))
        return NULL;
    return as_text(match->referee->game->view(match->referee->state, viewer));
}

struct lines {
    char *text;
    size_t length;
};

static void add_text(struct lines *lines, const char *text, size_t length)
{
    lines->text = xrealloc(lines->text, lines->length + length + 1);
    memcpy(lines->text + lines->length, text, length);
    lines->length += length;
    lines->text[lines->length] = '\0';
}

/* Takes over the message. */
static void add_message(struct lines *lines, json_t *message)
{
    size_t length;
    char *line = message_line(allocated(message), &length);

    add_text(lines, line, length);
    free(line);
    json_decref(message);
}

static void add_earlier_states(struct lines *lines, const highwave_match *match, int viewer,
                               int from_ply)
{
    struct referee *referee =
        allocated(first_referee(match->referee->game, match->start, match->setup, NULL));

    for (int at = 0; at < match->last; at++) {
        const struct ply *known = &match->plies[at];
        struct ply again = {0};
        if (at > 0)
            referee_replay(referee, *known->action.text ? known->action.text : NULL, known->chance,
                           &again, NULL);
        ply_clear(&again);
        if (at >= from_ply)
            add_message(lines, message_state(referee, known, viewer));
    }
    free(referee);
}

static char *stream_lines(const highwave_match *match, int viewer, int from_ply)
{
    const struct referee *referee = match->referee;
    struct lines lines = {xstrdup("")};
    char legal[LEGAL_TEXT_MAX];

    if (from_ply > match->last)
        return lines.text;
    if (from_ply == 0)
        add_message(&lines, json_incref(match->start));
    if (from_ply < match->last)
        add_earlier_states(&lines, match, viewer, from_ply);
    add_message(&lines, message_state(referee, &match->plies[match->last], viewer));
    if (referee_turn(referee) == viewer) {
        lines.length -= strlen("}\n");
        add_text(&lines, legal, message_legal_text(referee, legal));
    } else if (referee->result != RESULT_NONE) {
        add_message(&lines, message_over(referee->result, referee->reason));
    }
    return lines.text;
}

char *highwave_match_stream(const highwave_match *match, int viewer, int from_ply,
                            highwave_error *error)
{
    GUARD(error, NULL);
    if (!is_given(match, error) || !is_viewer(viewer, error))
        return NULL;
    return from_ply >= 0 ? stream_lines(match, viewer, from_ply)
                         : report(error, HIGHWAVE_BAD_ARGUMENT, "a ply cannot be negative");
}
