/* Clocks, absence and stalling. */
#include "tests/unit/server/rig.h"

#include <limits.h>

static struct rig_match begin(int grace_seconds, int move_seconds)
{
    struct rig *rig = rig_new();
    char create[256];

    rig->config.grace_seconds = grace_seconds;
    rig->config.max_wait_seconds = 1800;
    rig_start(rig);
    snprintf(create, sizeof create,
             "'game':'laserwars','settings':{'move_seconds':%d," HARMLESS_GRID "}", move_seconds);
    return rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME), create);
}

/* Gives the state of ply 0. */
static json_t *come_back(struct rig_match *match, int seat)
{
    struct client *client = match->seats[seat] = rig_resume(match->seats[seat]->rig, match, seat);

    client_expect(client, "start");
    return client_expect(client, "state");
}

TEST(a_clock_runs_through_absence_and_loses_the_move)
{
    struct rig_match match = begin(60, 10);
    struct rig *rig = match.seats[0]->rig;

    client_hang_up(match.seats[0]);
    rig_pass_time(rig, 9999);
    assert_int_equal(json_int(come_back(&match, 0), "ms_left", -1), 1);
    rig_pass_time(rig, 1);
    assert_json(json_object_get(client_expect(match.seats[1], "state"), "events"),
                "[{'event':'timeout','seat':0}]");
    rig_free(rig);
}

static struct rig_match begin_with_clock(const char *settings)
{
    struct rig *rig = rig_new();
    char create[256];

    rig->config.max_wait_seconds = 2;
    rig_start(rig);
    snprintf(create, sizeof create, "'game':'laserwars','settings':{%s," HARMLESS_GRID "}",
             settings);
    return rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME), create);
}

/* Gives the state that follows, as the other seat gets it. */
static json_t *move_after(struct rig_match *match, int seat, int ms)
{
    rig_pass_time(match->seats[seat]->rig, ms);
    client_ask(match->seats[seat], "state", "{'type':'act','action':'rotate left'}");
    return client_expect(match->seats[1 - seat], "state");
}

TEST(the_match_clock_gains_its_increment_outlives_a_restart_and_loses_the_match)
{
    struct rig_match match = begin_with_clock("'clock_seconds':10,'increment_seconds':2");
    struct rig *rig = match.seats[0]->rig;

    assert_json(json_object_get(move_after(&match, 0, 7000), "clocks"), "[5000,10000]");
    json_t *newest = move_after(&match, 1, 500);
    assert_json(json_object_get(newest, "clocks"), "[5000,11500]");
    assert_int_equal(json_int(newest, "ms_left", -1), 5000);

    rig_pass_time(rig, 4000);
    rig_start(rig);
    rig_pass_time(rig, 30000);
    for (int seat = 0; seat < SEATS; seat++) {
        come_back(&match, seat);
        client_expect(match.seats[seat], "state");
        newest = client_expect(match.seats[seat], "state");
        assert_json(json_object_get(newest, "clocks"), "[5000,11500]");
    }
    rig_pass_time(rig, 4999);
    assert_int_equal(rig->server->match_count, 1);
    rig_pass_time(rig, 1);
    assert_json(client_expect(match.seats[1], "over"),
                "{'type':'over','winner':1,'reason':'out_of_time'}");
    rig_free(rig);
}

TEST(with_both_clocks_a_lost_move_is_paid_for_and_ms_left_is_the_sooner)
{
    struct rig_match match = begin_with_clock("'clock_seconds':5,'move_seconds':3");
    struct rig *rig = match.seats[0]->rig;

    rig_pass_time(rig, 3000);
    client_expect(match.seats[0], "state");
    json_t *newest = client_expect(match.seats[1], "state");
    assert_json(json_object_get(newest, "clocks"), "[2000,5000]");
    assert_int_equal(json_int(newest, "ms_left", -1), 3000);
    assert_int_equal(json_int(move_after(&match, 1, 0), "ms_left", -1), 2000);

    /* Leaving and coming back wins no time. */
    client_hang_up(match.seats[0]);
    rig_pass_time(rig, 1500);
    come_back(&match, 0);
    rig_pass_time(rig, 500);
    assert_json(client_expect(match.seats[1], "over"),
                "{'type':'over','winner':1,'reason':'out_of_time'}");
    rig_free(rig);
}

TEST(downtime_is_charged_to_nobody)
{
    struct rig_match match = begin(60, 10);
    struct rig *rig = match.seats[0]->rig;

    client_hang_up(match.seats[1]);
    rig_pass_time(rig, 9000);
    rig_start(rig);
    rig_pass_time(rig, 59000);
    assert_int_equal(json_int(come_back(&match, 0), "ms_left", -1), 10000);
    assert_json(client_expect(match.seats[0], "presence"),
                "{'type':'presence','seat':1,'present':false,'grace_ms':1000,'claim_ms':1000}");
    come_back(&match, 1);
    assert_json(client_expect(match.seats[0], "presence"),
                "{'type':'presence','seat':1,'present':true}");
    rig_free(rig);
}

TEST(a_match_that_nobody_comes_back_to_after_a_restart_ends)
{
    struct rig *rig = begin(60, 0).seats[0]->rig;

    rig_start(rig);
    rig_pass_time(rig, 59999);
    assert_int_equal(rig->server->match_count, 1);
    rig_pass_time(rig, 1);
    assert_int_equal(rig->server->match_count, 0);
    rig_free(rig);
}

TEST(absence_loses_unless_both_are_away)
{
    struct rig_match match = begin(60, 0);
    struct rig *rig = match.seats[0]->rig;
    struct rig_match deserted =
        rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME), "'game':'blindsearch'");

    client_hang_up(match.seats[1]);
    client_hang_up(deserted.seats[0]);
    rig_pass_time(rig, 59999);
    client_hang_up(deserted.seats[1]);
    assert_int_equal(rig->server->match_count, 2);
    rig_pass_time(rig, 1);
    assert_int_equal(rig->server->match_count, 0);
    assert_json(client_expect(match.seats[0], "over"),
                "{'type':'over','winner':0,'reason':'abandoned'}");
    come_back(&deserted, 1);
    assert_json(client_expect(deserted.seats[1], "over"),
                "{'type':'over','winner':null,'reason':'abandoned'}");
    rig_free(rig);
}

TEST(the_win_can_be_claimed_after_a_minute)
{
    struct rig_match match = begin(0, 0);
    struct client *waiting = match.seats[1];

    client_ask(waiting, "bad_request", "{'type':'claim'}");
    client_hang_up(match.seats[0]);
    assert_json(client_expect(waiting, "presence"),
                "{'type':'presence','seat':0,'present':false,'grace_ms':null,'claim_ms':60000}");
    rig_pass_time(waiting->rig, 59999);
    client_ask(waiting, "bad_request", "{'type':'claim'}");
    rig_pass_time(waiting->rig, 1);
    assert_json(client_ask(waiting, "over", "{'type':'claim'}"),
                "{'type':'over','winner':1,'reason':'abandoned'}");
    rig_free(waiting->rig);
}

static void expect_warning(struct client *client, const char *ms_left)
{
    assert_json(json_object_get(client_expect(client, "stall_warning"), "ms_left"), ms_left);
}

TEST(a_mover_who_stalls_is_warned_and_then_loses)
{
    struct rig_match match = begin(60, 0);
    struct rig *rig = match.seats[0]->rig;

    rig_pass_time(rig, 1499999);
    assert_null(client_next(match.seats[0]));
    rig_pass_time(rig, 1);
    assert_json(client_next(match.seats[0]), "{'type':'stall_warning','seat':0,'ms_left':300000}");
    rig_pass_time(rig, 299999);
    come_back(&match, 1);
    expect_warning(match.seats[1], "1");
    client_ask(match.seats[0], "state", "{'type':'act','action':'rotate left'}");
    assert_null(client_next(match.seats[0]));
    rig_pass_time(rig, 1500000);
    assert_json(client_next(match.seats[0]), "{'type':'stall_warning','seat':1,'ms_left':300000}");
    rig_pass_time(rig, 299999);
    assert_null(client_next(match.seats[0]));
    rig_pass_time(rig, 1);
    assert_json(client_expect(match.seats[0], "over"),
                "{'type':'over','winner':0,'reason':'stalled'}");
    rig_free(rig);
}

TEST(a_mover_who_returns_has_time_to_move_but_less_each_time)
{
    struct rig_match match = begin(1800, 0);
    struct rig *rig = match.seats[0]->rig;

    for (int wait = 1800000; wait > 400000; wait /= 2) {
        client_hang_up(match.seats[0]);
        rig_pass_time(rig, 1700000);
        come_back(&match, 0);
        if (wait < 1800000)
            expect_warning(match.seats[1], "null");
        rig_pass_time(rig, wait - 300000);
        expect_warning(match.seats[1], "300000");
    }
    rig_pass_time(rig, 300000);
    assert_true(json_is(client_expect(match.seats[1], "over"), "reason", "stalled"));
    rig_free(rig);
}

TEST(an_open_match_is_skipped_while_its_creator_is_away_and_then_goes)
{
    struct rig *rig = rig_started(60);

    struct client *creator = rig_guest(rig, HOME), *other = rig_guest(rig, HOME);
    struct client *watcher = rig_guest(rig, HOME);
    const char *code =
        json_text(client_ask(creator, "seated", "{'type':'create','game':'blindsearch'}"), "match");
    client_ask(watcher, "watching", "{'type':'watch','match':'%s'}", code);
    client_hang_up(creator);
    client_ask(other, "seated", "{'type':'join','game':'blindsearch'}");
    assert_string_not_equal(json_text(other->last, "match"), code);
    rig_pass_time(rig, 60000);
    assert_true(json_flag(client_expect(watcher, "not_found"), "match_gone"));
    client_ask(watcher, "not_found", "{'type':'join','match':'%s'}", code);
    rig_free(rig);
}

TEST(time_away_before_the_start_is_not_charged_and_an_unseen_loss_does_not_count)
{
    static const char player[] =
        "{'type':'%s','name':'%s','key':'0123456789abcdef0123456789abcdef'}";
    struct rig *rig = rig_new();

    rig->config.grace_seconds = 1800;
    rig_start(rig);
    for (int looks_in = 0; looks_in < 2; looks_in++) {
        struct client *creator = rig_guest(rig, HOME), *joiner = rig_guest(rig, HOME);
        struct rig_match match = {0};
        client_ask(creator, "player_added", player, "add_player", "mo");
        client_ask(creator, "signed_in", player, "sign_in", "mo");
        client_ask(creator, "seated", "{'type':'create','game':'blindsearch','seat':0}");
        rig_note_seat(&match, creator);
        client_hang_up(creator);
        rig_pass_time(rig, 100000);
        client_ask(joiner, "seated", "{'type':'join','match':'%s'}", match.code);
        assert_json(
            client_skip_to(joiner, "presence"),
            "{'type':'presence','seat':0,'present':false,'grace_ms':1800000,'claim_ms':60000}");
        if (looks_in)
            client_hang_up(rig_resume(rig, &match, 0));
        rig_pass_time(rig, 59999);
        client_ask(joiner, "bad_request", "{'type':'claim'}");
        rig_pass_time(rig, 1);
        json_auto_t *over = json_incref(client_ask(joiner, "over", "{'type':'claim'}"));
        assert_int_equal(json_is_false(json_object_get(over, "counts")), !looks_in);
        assert_true(json_equal(over, client_skip_to(rig_resume(rig, &match, 0), "over")));
        client_ask(joiner, "players", "{'type':'list_players','game':'blindsearch'}");
        assert_int_equal(
            json_int(json_array_get(json_object_get(joiner->last, "players"), 0), "losses", -1),
            looks_in);
        client_ask(joiner, "player_deleted", player, "delete_player", "mo");
    }
    rig_free(rig);
}

/* The player always leaves before the bot is started, so it stays the bot's move. */
TEST(a_match_against_the_servers_bot_waits_a_day)
{
    struct rig *rig = rig_new();
    struct rig_match match = {0};

    rig->config.max_wait_seconds = 10;
    rig_start(rig);
    struct client *player = rig_guest(rig, HOME);
    client_ask(player, "seated", "{'type':'create','game':'blindsearch','seat':1,'bots':[{}]}");
    rig_note_seat(&match, player);
    for (int absences = 0; absences < 2; absences++) {
        client_hang_up(player);
        rig_pass_time(rig, 3600000);
        assert_int_equal(rig->server->match_count, 1);
        player = rig_resume(rig, &match, 1);
    }
    client_hang_up(player);
    rig_start(rig);
    rig_pass_time(rig, 24 * 3600000 - 1);
    assert_int_equal(rig->server->match_count, 1);
    rig_pass_time(rig, 1);
    assert_int_equal(rig->server->match_count, 0);
    rig_free(rig);
}

TEST(a_full_disk_costs_no_move_and_no_match)
{
    struct rig_match match = begin(60, 10);
    struct rig *rig = match.seats[0]->rig;

    client_hang_up(match.seats[1]);
    rig_fail_store(0, INT_MAX);
    for (int second = 0; second < 200; second++)
        rig_pass_time(rig, 1000);
    rig_pass_time(rig, 9000);
    client_ask(match.seats[0], "storage_failed", "{'type':'act','action':'rotate left'}");
    rig_fail_store(0, 0);
    rig_pass_time(rig, 9000);
    client_ask(match.seats[0], "state", "{'type':'act','ply':0,'action':'rotate left'}");
    rig_pass_time(rig, 10000);
    assert_int_equal(json_int(client_expect(match.seats[0], "state"), "ply", -1), 2);
    rig_free(rig);
}

RUN_TESTS(
    cmocka_unit_test(a_clock_runs_through_absence_and_loses_the_move),
    cmocka_unit_test(the_match_clock_gains_its_increment_outlives_a_restart_and_loses_the_match),
    cmocka_unit_test(with_both_clocks_a_lost_move_is_paid_for_and_ms_left_is_the_sooner),
    cmocka_unit_test(downtime_is_charged_to_nobody),
    cmocka_unit_test(a_match_that_nobody_comes_back_to_after_a_restart_ends),
    cmocka_unit_test(absence_loses_unless_both_are_away),
    cmocka_unit_test(the_win_can_be_claimed_after_a_minute),
    cmocka_unit_test(a_mover_who_stalls_is_warned_and_then_loses),
    cmocka_unit_test(a_mover_who_returns_has_time_to_move_but_less_each_time),
    cmocka_unit_test(an_open_match_is_skipped_while_its_creator_is_away_and_then_goes),
    cmocka_unit_test(time_away_before_the_start_is_not_charged_and_an_unseen_loss_does_not_count),
    cmocka_unit_test(a_match_against_the_servers_bot_waits_a_day),
    cmocka_unit_test(a_full_disk_costs_no_move_and_no_match))
