/* Digits, a game that exists only in the tests, and a table of games with it in place of the
 * product's. Each seat has a secret digit, and wins by guessing the other's. Wrong guesses are
 * secret too, and cannot be repeated. It shares no level, event or end reason with the others. */
#include "common/game.h"

#include <string.h>

enum { DIGITS = 10 };

struct digits {
    int secret[SEATS];
    bool guessed[SEATS][DIGITS];
};

static json_t *view(const void *state, enum viewer viewer)
{
    const struct digits *digits = state;
    json_t *list = json_array();

    for (int seat = 0; seat < SEATS; seat++) {
        bool shown = viewer == VIEW_LOG || (int)viewer == seat;
        json_array_append_new(list, shown ? json_integer(digits->secret[seat]) : json_null());
    }
    return json_pack("{so}", "digits", list);
}

static json_t *roll_setup(const json_t *settings, struct rng *rng, struct why *why)
{
    struct digits digits = {0};

    (void)settings, (void)why;
    for (int seat = 0; seat < SEATS; seat++)
        digits.secret[seat] = rng_below(rng, DIGITS);
    return view(&digits, VIEW_LOG);
}

static bool start(void *state, const json_t *settings, bool any_bot, const json_t *setup,
                  struct why *why)
{
    int *secret = ((struct digits *)state)->secret;

    (void)settings, (void)any_bot;
    return (json_unpack((json_t *)setup, "{s[ii]}", "digits", &secret[0], &secret[1]) == 0 &&
            (unsigned)secret[0] < DIGITS && (unsigned)secret[1] < DIGITS) ||
           refuse(why, "there must be two digits");
}

static struct action guess_of(int digit)
{
    return action_join("guess", (char[]){(char)('0' + digit), 0}, NULL, NULL);
}

static bool act(void *state, int seat, const char *input, struct action *exact, json_t *events,
                struct why *why)
{
    struct digits *digits = state;

    for (int digit = 0; digit < DIGITS; digit++) {
        if (digits->guessed[seat][digit] || strcmp(input, guess_of(digit).text) != 0)
            continue;
        digits->guessed[seat][digit] = true;
        *exact = guess_of(digit);
        json_array_append_new(events, json_pack("{ss si sb}", "event", "guess", "seat", seat,
                                                "right", digit == digits->secret[1 - seat]));
        return true;
    }
    return refuse(why, "guess a digit that you have not tried");
}

static int legal(const void *state, int seat, struct action actions[LEGAL_MAX])
{
    int count = 0;

    for (int digit = 0; digit < DIGITS; digit++)
        if (!((const struct digits *)state)->guessed[seat][digit])
            actions[count++] = guess_of(digit);
    return count;
}

static enum result result(const void *state)
{
    const struct digits *digits = state;

    for (int seat = 0; seat < SEATS; seat++)
        if (digits->guessed[seat][digits->secret[1 - seat]])
            return (enum result)seat;
    return RESULT_NONE;
}

/* Answers with all that it is given, so that the twins compare that too. */
static json_t *query(const struct knowledge *known, const json_t *question, struct why *why)
{
    (void)question, (void)why;
    return json_pack("{sO sO}", "view", known->view, "events", known->events);
}

static const struct game digits_game = {
    .name = "digits",
    .title = "Digits",
    .settings = (const struct setting[]){SETTINGS_OF_EVERY_GAME(30), {0}},
    .state_size = sizeof(struct digits),
    .rules_version = 7,
    .end_reason = "digit_was_guessed",
    .has_secrets = true,
    .levels = {{"novice", 800}, {"counter", UNRATED}, {"seer", 1600}},
    .events = (const char *const[]){"guess", NULL},
    .roll_setup = roll_setup,
    .start = start,
    .act = act,
    .legal = legal,
    .view = view,
    .result = result,
    .query = query,
};

#define DECLARE(name) extern const struct game name##_game;
#define ENTRY(name) &name##_game,

EACH_GAME(DECLARE)

const struct game *const games[] = {EACH_GAME(ENTRY)(&digits_game), NULL};
