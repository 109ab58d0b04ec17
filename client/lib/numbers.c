/* Numbered actions and observations, through each game's encoding. */
#include "client/lib/internal.h"
#include "common/text.h"

#include <string.h>

#define AS_DECLARATION(name) extern const struct encoding name##_encoding;
#define AS_ENTRY(name) &name##_encoding,

EACH_GAME(AS_DECLARATION)

static const struct encoding *encoding_of(const highwave_match *match)
{
    static const struct encoding *const encodings[] = {EACH_GAME(AS_ENTRY)};

    return encodings[game_index(match->referee->game)];
}

bool highwave_match_spaces(const highwave_match *match, highwave_spaces *spaces,
                           highwave_error *error)
{
    if (!is_given(match, error) || !is_given(spaces, error))
        return false;
    *spaces = encoding_of(match)->spaces(match->referee->state);
    return true;
}

static bool find_action(const highwave_match *match, int number, struct action *action,
                        highwave_error *error)
{
    highwave_spaces spaces;

    if (!highwave_match_spaces(match, &spaces, error))
        return false;
    if (number < 0 || number >= spaces.actions) {
        report(error, HIGHWAVE_ILLEGAL_ACTION,
               text_format("actions are numbered from 0 to %d", spaces.actions - 1).text);
        return false;
    }
    *action = encoding_of(match)->action(match->referee->state, number);
    return true;
}

char *highwave_match_action_name(const highwave_match *match, int number, highwave_error *error)
{
    struct action action;

    GUARD(error, NULL);
    return find_action(match, number, &action, error) ? xstrdup(action.text) : NULL;
}

bool highwave_match_act_number(highwave_match *match, int number, highwave_error *error)
{
    struct action action;

    GUARD(error, false);
    return find_action(match, number, &action, error) && match_act(match, action.text, error);
}

bool highwave_match_observe(highwave_match *match, int seat, float *values, size_t value_count,
                            int8_t *mask, size_t action_count, highwave_error *error)
{
    highwave_spaces spaces;

    GUARD(error, false);
    if (!highwave_match_spaces(match, &spaces, error) || !is_seat(seat, error) ||
        !is_given(values, error) || !is_given(mask, error))
        return false;
    int wanted = spaces.rows * spaces.columns * spaces.planes;
    if (value_count != (size_t)wanted || action_count != (size_t)spaces.actions)
        return reject(
            error,
            text_format("this match has %d values and %d actions", wanted, spaces.actions).text);
    memset(values, 0, value_count * sizeof *values);
    memset(mask, 0, action_count);
    encoding_of(match)->observe(match, seat, values);
    if (referee_turn(match->referee) == seat)
        encoding_of(match)->mask(match->referee->state, seat, mask);
    return true;
}
