/* The model of a match against tests/traces/match.jsonl, which the page's model must pass too.
 * A line with `trace` begins a new one. Any other has a `message`, the time `at` which it comes,
 * the `changes` that it must report, and fields that the `state` must then have. */
#include "tests/unit/unit.h"

#include "client/net/match_state.h"
#include "common/memory.h"

static json_t *time_or_null(int64_t moment, int64_t now)
{
    return moment ? json_integer(time_until(moment, now)) : json_null();
}

static json_t *describe_absence(const struct absence *absence, int64_t now)
{
    return !absence->away ? json_null()
                          : json_pack("{so so}", "grace_ms", time_or_null(absence->grace_ends, now),
                                      "claim_ms", time_or_null(absence->claim_from, now));
}

static json_t *chat_texts(const struct match_state *state)
{
    json_t *texts = json_array();

    for (size_t i = 0; i < json_array_size(state->chat); i++)
        json_array_append(texts, json_object_get(json_array_get(state->chat, i), "text"));
    return texts;
}

static json_t *describe(const struct match_state *state, int64_t now)
{
    static const char *const phases[] = {"none", "waiting", "playing", "over"};

    assert_int_equal(state->stream.state_count, state->ply + 1);
    return json_pack(
        "{ss ss so si so sb so s[ii] s[oo] so so so ss so}", "phase", phases[state->phase], "code",
        state->code, "seat", message_seat(state->seat), "ply", state->ply, "turn",
        message_seat(state->turn), "may_move", state->legal != NULL, "clock_ms",
        time_or_null(state->move_ends, now), "clocks", match_state_clock_ms(state, 0, now),
        match_state_clock_ms(state, 1, now), "away", describe_absence(&state->absences[0], now),
        describe_absence(&state->absences[1], now), "draw_offer", message_seat(state->draw_offer),
        "rematch_offer", message_seat(state->rematch_offer), "stall_ms",
        time_or_null(state->stall_ends, now), "rematch", state->rematch, "chat", chat_texts(state));
}

static json_t *name_changes(unsigned changes)
{
    static const char *const names[] = {"entered",
                                        "rewound",
                                        "started",
                                        "moved",
                                        "ended",
                                        "presence",
                                        "draw_offered",
                                        "draw_declined",
                                        "rematch_offered",
                                        "gone",
                                        "broken",
                                        "draw_withdrawn",
                                        "rematch_withdrawn",
                                        "rematch_declined",
                                        "rematch_started",
                                        "stall_warning",
                                        "chat"};
    json_t *list = json_array();

    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (changes >> i & 1)
            json_array_append_new(list, json_string(names[i]));
    return list;
}

static void expect(int line, const char *key, const json_t *got, const json_t *wanted)
{
    if (!json_equal(got, wanted))
        fail_msg("line %d: %s is %s", line, key, json_dumps(got, JSON_ENCODE_ANY));
}

static void the_model_follows_every_trace(void **unused)
{
    FILE *traces = fopen("tests/traces/match.jsonl", "r");
    struct match_state state = MATCH_STATE_NONE;
    int line = 1, now = 1;

    (void)unused;
    assert_non_null(traces);
    for (char text[4096]; fgets(text, sizeof text, traces); line++) {
        json_auto_t *step = json_loads(text, 0, NULL);
        const char *key;
        json_t *wanted;
        if (json_object_get(step, "trace")) {
            match_state_clear(&state);
            now = 1;
            continue;
        }
        now = json_int(step, "at", now);
        json_auto_t *changes =
            name_changes(match_state_apply(&state, json_object_get(step, "message"), now, NULL));
        json_auto_t *got = describe(&state, now);
        expect(line, "changes", changes, json_object_get(step, "changes"));
        json_object_foreach (json_object_get(step, "state"), key, wanted)
            expect(line, key, json_object_get(got, key), wanted);
    }
    assert_true(line > 100);
    match_state_clear(&state);
    fclose(traces);
}

RUN_TESTS(cmocka_unit_test(the_model_follows_every_trace))
