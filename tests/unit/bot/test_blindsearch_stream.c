/* BlindSearch's player behind the strategy interface, given sound and unsound streams. */
#include "tests/unit/unit.h"

#include "client/bot/strategy.h"
#include "common/games/blindsearch/wire.h"

static const struct bs_state FLEETS = {{{{0, 1, 2}, {6, 5, 4}}, {{6, 23, 24}, {6, 5, 4}}}};

/* Seat 0's mind and stream. */
struct seat {
    void *mind;
    struct transcript stream;
    struct bs_state state;
    struct decision decision;
    struct why why;
};

static const struct strategy *strategy(void)
{
    return strategy_of(&blindsearch_game);
}

static void add_state(struct seat *seat, json_t *events)
{
    int ply = seat->stream.state_count;
    json_auto_t *message =
        json_pack("{ss si si so so}", "type", "state", "ply", ply, "turn", ply % 2, "events",
                  events, "view", bs_view(&seat->state, VIEW_SEAT_0));

    assert_true(transcript_add(&seat->stream, message, &seat->why));
}

static struct seat sit(const char *level, int max_moves)
{
    struct bot_options options = BOT_OPTIONS_DEFAULT;
    struct seat seat = {.state = FLEETS};
    json_auto_t *start = json_pack("{ss ss s{si} s[{}{}]}", "type", "start", "game", "blindsearch",
                                   "settings", "max_moves", max_moves, "players");

    assert_true(bot_options_set_level(&options, &blindsearch_game, level, &seat.why));
    seat.mind = strategy()->mind_new(&options, 0, 5);
    assert_true(transcript_add(&seat.stream, start, &seat.why));
    add_state(&seat, json_array());
    return seat;
}

static void leave(struct seat *seat)
{
    strategy()->mind_free(seat->mind);
    transcript_clear(&seat->stream);
}

static bool decide(struct seat *seat, int effort)
{
    struct budget budget = budget_of_effort(effort);

    return strategy()->decide(seat->mind, &seat->stream, &budget, &seat->decision, &seat->why);
}

static void play(struct seat *seat, const char *action)
{
    int mover = (seat->stream.state_count - 1) % 2;
    json_t *events = json_array();
    struct action exact;

    if (!blindsearch_game.act(&seat->state, mover, action, &exact, events, &seat->why))
        fail_msg("'%s': %s", action, seat->why.text);
    add_state(seat, events);
}

static void lose_move(struct seat *seat)
{
    add_state(seat, json_pack("[{ss si}]", "event", "timeout", "seat",
                              (seat->stream.state_count - 1) % 2));
}

TEST(every_level_acts_legally_on_no_budget_and_only_on_its_turn)
{
    for (const struct game_level *level = blindsearch_game.levels; level->name; level++) {
        struct seat seat = sit(level->name, 30);
        while (seat.stream.state_count < 30 && bs_result(&seat.state) == RESULT_NONE) {
            bool own_turn = seat.stream.state_count % 2;
            assert_true(decide(&seat, 0));
            assert_true(seat.decision.chance >= 0 && seat.decision.chance <= 1);
            assert_int_equal(seat.decision.action.text[0] != '\0', own_turn);
            if (own_turn)
                play(&seat, seat.decision.action.text);
            else
                lose_move(&seat);
        }
        leave(&seat);
    }
}

TEST(the_same_seed_and_stream_give_the_same_decisions)
{
    struct seat twins[] = {sit("best", 200), sit("best", 200)};

    for (int move = 0; move < 12 && bs_result(&twins[0].state) == RESULT_NONE; move++) {
        for (int i = 0; i < 2; i++) {
            assert_true(decide(&twins[i], 1000));
            play(&twins[i], twins[i].decision.action.text);
            lose_move(&twins[i]);
        }
        assert_string_equal(twins[0].decision.action.text, twins[1].decision.action.text);
        assert_float_equal(twins[0].decision.chance, twins[1].decision.chance, 0);
    }
    leave(&twins[0]);
    leave(&twins[1]);
}

TEST(the_chance_rises_with_a_sinking_and_is_even_at_the_move_limit)
{
    struct seat seat = sit("best", 200), last = sit("best", 3);

    assert_true(decide(&seat, 0));
    double at_first = seat.decision.chance;
    play(&seat, "fire battleship B2 3");
    play(&seat, "fire cruiser D4 2");
    play(&seat, "fire battleship B2 3");
    assert_true(decide(&seat, 0));
    assert_true(seat.decision.chance > at_first + 0.1);

    play(&last, "fire battleship B2 3");
    lose_move(&last);
    assert_true(decide(&last, 0));
    assert_float_equal(last.decision.chance, 0.5, 0);
    leave(&seat);
    leave(&last);
}

static void assert_refused(const char *events, const char *reason)
{
    for (const struct game_level *level = blindsearch_game.levels; level->name; level++) {
        struct seat seat = sit(level->name, 200);
        add_state(&seat, json_of(events));
        assert_false(decide(&seat, 0));
        assert_contains(seat.why.text, reason);
        leave(&seat);
    }
}

#define SAIL_EAST "{'event':'move','seat':1,'ship':'cruiser','direction':'E'}"

TEST(a_stream_that_makes_no_sense_is_refused)
{
    assert_refused("[" SAIL_EAST "," SAIL_EAST "," SAIL_EAST "," SAIL_EAST "," SAIL_EAST
                   "," SAIL_EAST "]",
                   "no fleet fits");
    assert_refused("[{'event':'fire','seat':0,'at':'A1','power':1,'result':'hit','damage':4}]",
                   "no fleet fits");
    assert_refused("[{'event':'fire','seat':1,'at':'A1','power':1,'result':'no_wave'}]",
                   "seat 0's fleet does not fit");
}

TEST(only_hits_and_sinkings_are_damage)
{
    json_auto_t *events = json_of(
        "[{'event':'fire','seat':0,'at':'A1','power':1,'result':'hit','damage':1},"
        "{'event':'fire','seat':0,'at':'A1','power':3,'result':'destroyed','sunk':'cruiser'},"
        "{'event':'fire','seat':0,'at':'A1','power':1,'result':'high_wave'}," SAIL_EAST "]");

    for (size_t i = 0; i < json_array_size(events); i++)
        assert_int_equal(strategy()->is_damage(json_array_get(events, i)), i < 2);
}

RUN_TESTS(cmocka_unit_test(every_level_acts_legally_on_no_budget_and_only_on_its_turn),
          cmocka_unit_test(the_same_seed_and_stream_give_the_same_decisions),
          cmocka_unit_test(the_chance_rises_with_a_sinking_and_is_even_at_the_move_limit),
          cmocka_unit_test(a_stream_that_makes_no_sense_is_refused),
          cmocka_unit_test(only_hits_and_sinkings_are_damage))
