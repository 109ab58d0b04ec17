#include "tests/unit/server/ledger.h"

#include "common/text.h"

enum { CLAIM_MS = 60000 };

struct ledger_match *ledger_match(struct ledger *ledger, const char *code)
{
    int number = json_int(ledger->numbers, code, (int)json_object_size(ledger->numbers));

    assert_true(number < LEDGER_MATCHES_MAX);
    json_object_set_new(ledger->numbers, code, json_integer(number));
    return &ledger->matches[number];
}

static void count_cause(struct ledger *ledger, const char *cause)
{
    json_object_set_new(ledger->causes, cause,
                        json_integer(json_int(ledger->causes, cause, 0) + 1));
}

/* Moves may have been lost with nobody there to hear of it; each must have had a whole clock. */
static void hear_new_ply(struct ledger *ledger, struct ledger_match *match, const json_t *state)
{
    bool was_lost =
        json_is(json_array_get(json_object_get(state, "events"), 0), "event", "timeout");

    match->ply = json_int(state, "ply", 0);
    match->ply_began = was_lost ? match->ply_began + ledger->move_ms : ledger->since;
    assert_true(match->ply_began <= ledger->now);
    if (was_lost)
        count_cause(ledger, "timeout");
    match->seats[0].stalls_at = match->seats[1].stalls_at = 0;
}

void ledger_hear(struct ledger *ledger, const char *code, int seat, const json_t *message)
{
    struct ledger_match *match = ledger_match(ledger, code);
    int ms_left = json_int(message, "ms_left", -1);

    if (message_is(message, "start") && !match->started)
        match->started = match->ply_began = ledger->since;
    if (message_is(message, "state") && json_int(message, "ply", 0) > match->ply)
        hear_new_ply(ledger, match, message);
    if (seat == NO_SEAT)
        return;
    match->seats[seat].saw_start |= message_is(message, "start");
    if (message_is(message, "seated"))
        match->seats[seat].away_since = 0;
    if (message_is(message, "stall_warning") && json_int(message, "seat", NO_SEAT) == seat)
        match->seats[seat].stalls_at = ms_left > 0 ? ledger->since + ms_left : 0;
}

void ledger_note_away(struct ledger *ledger, const char *code, int seat, int64_t since)
{
    struct ledger_seat *entry = &ledger_match(ledger, code)->seats[seat];

    if (!entry->away_since)
        entry->away_since = since;
}

void ledger_restart(struct ledger *ledger)
{
    for (size_t i = 0; i < json_object_size(ledger->numbers); i++)
        for (int seat = 0; seat < SEATS; seat++)
            ledger->matches[i].seats[seat].away_since = ledger->now;
}

static void check_absence(struct ledger *ledger, const struct ledger_match *match, int loser)
{
    int64_t since = match->seats[loser].away_since;
    bool claimed = match->seats[1 - loser].claimed_at >= ledger->since;

    assert_true(since > 0);
    assert_true(ledger->now - (since > match->started ? since : match->started) >=
                (claimed ? CLAIM_MS : ledger->grace_ms));
    if (claimed)
        count_cause(ledger, "claimed");
}

void ledger_check_result(struct ledger *ledger, const struct match_record *record)
{
    const struct ledger_match *match = ledger_match(ledger, record->code);
    json_auto_t *over = record_over(record);
    bool counts = !json_is_false(json_object_get(over, "counts"));

    count_cause(ledger, counts ? record->reason : "unseen");
    if (record->result == RESULT_DRAW)
        return;

    int loser = 1 - (int)record->result;
    const struct ledger_seat *seat = &match->seats[loser];
    assert_true(seat->saw_start || !counts);
    if (text_equal(record->reason, "resigned"))
        assert_true(seat->resigned);
    else if (text_equal(record->reason, "stalled"))
        assert_true(!seat->away_since && seat->stalls_at && seat->stalls_at <= ledger->now);
    else if (text_equal(record->reason, "abandoned"))
        check_absence(ledger, match, loser);
    else
        assert_string_equal(record->reason, record->game->end_reason);
}
