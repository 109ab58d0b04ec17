/* What tournaments do as time passes. */
#include "tests/unit/server/night.h"

static json_t *you(struct night *night, int person)
{
    return json_object_get(client_ask(night->organizer, "tournament",
                                      "{'type':'get_tournament',%s}", night->entries[person].text),
                           "you");
}

static void make_first_moves(struct night *night)
{
    for (int ply = 0; ply < SEATS; ply++) {
        for (int i = 0; i < 2; i++) {
            for (const json_t *message; (message = client_next(night->people[i]));)
                if (json_object_get(message, "legal"))
                    client_say(
                        night->people[i], "{'type':'act','action':'%s'}",
                        json_string_value(json_array_get(json_object_get(message, "legal"), 0)));
            if (TAILQ_FIRST(&night->rig->server->running_matches)->referee->ply >= SEATS)
                return;
        }
    }
}

TEST(a_no_show_is_warned_and_forfeits_to_those_who_wait)
{
    struct night night = night_open(ROUND_ROBIN, 3);

    night_say(&night, 2, "pause_entry", "entry_paused");
    night_start(&night);
    assert_json(you(&night, 2),
                "{'entrant':3,'state':'paused','match':null,'opponents_left':2,'forfeit_ms':null}");
    client_say(night.people[1], "{'type':'resign'}");
    night_enter(&night, 0);
    assert_in_range(json_int(you(&night, 2), "forfeit_ms", 0), NO_SHOW_MS - SOON_MS, NO_SHOW_MS);
    rig_pass_time(night.rig, NO_SHOW_MS - 2 * SOON_MS);
    assert_matches(&night, "running", "1>2 resigned");
    rig_pass_time(night.rig, 2 * SOON_MS);
    assert_matches(&night, "running", "1>2 resigned, 1>3 no_show");
    assert_true(json_is(you(&night, 0), "state", "done"));

    /* Now both who have a match left are missing. */
    assert_in_range(json_int(you(&night, 1), "forfeit_ms", 0), 4 * NO_SHOW_MS, 5 * NO_SHOW_MS);
    rig_pass_time(night.rig, 5 * NO_SHOW_MS);
    assert_matches(&night, "finished", "1>2 resigned, 1>3 no_show");
    client_skip_to(night.people[0], "tournament_over");
    night_say(&night, 1, "enter_tournament", "tournament_over");
    rig_free(night.rig);
}

TEST(an_opponent_who_comes_and_goes_does_not_put_off_a_forfeit)
{
    struct night night = night_open("'format':'round_robin','games':2", 2);

    client_hang_up(night.people[1]);
    night_start(&night);
    rig_pass_time(night.rig, NO_SHOW_MS * 2 / 3);
    client_hang_up(night.people[0]);
    rig_pass_time(night.rig, NO_SHOW_MS);
    night_enter(&night, 0);
    assert_matches(&night, "running", "");
    rig_pass_time(night.rig, NO_SHOW_MS / 2);
    assert_matches(&night, "finished", "1>2 no_show, 1>2 no_show");
    rig_free(night.rig);
}

TEST(neither_downtime_nor_a_full_disk_makes_a_no_show)
{
    struct night night = night_open(ROUND_ROBIN, 2);

    client_hang_up(night.people[1]);
    night_start(&night);
    rig_pass_time(night.rig, NO_SHOW_MS - 1000);
    night_restart(&night);
    night_enter(&night, 0);
    rig_pass_time(night.rig, NO_SHOW_MS - 1000);
    rig_fail_store(0, 1);
    rig_pass_time(night.rig, NO_SHOW_MS - 1000);
    night_enter(&night, 1);
    assert_matches(&night, "running", "1-2");
    rig_free(night.rig);
}

TEST(whoever_is_seated_and_never_moves_loses)
{
    struct night night = night_open(ROUND_ROBIN, 2);

    night_start(&night);
    assert_int_equal(json_int(client_skip_to(night.people[0], "seated"), "seat", -1), 0);
    assert_in_range(json_int(you(&night, 0), "forfeit_ms", 0), NO_SHOW_MS - SOON_MS, NO_SHOW_MS);
    rig_pass_time(night.rig, NO_SHOW_MS + SOON_MS);
    client_skip_to(night.people[0], "stall_warning");
    assert_matches(&night, "finished", "2>1 stalled");
    rig_free(night.rig);
}

TEST(a_match_that_both_have_left_is_a_draw)
{
    struct night night = night_open(ROUND_ROBIN, 2);

    night_start(&night);
    make_first_moves(&night);
    rig_pass_time(night.rig, 2 * NO_SHOW_MS);
    night_restart(&night);
    assert_matches(&night, "running", "1-2");
    rig_pass_time(night.rig, NO_SHOW_MS + SOON_MS);
    assert_matches(&night, "finished", "1=2 abandoned");
    rig_free(night.rig);
}

TEST(a_timed_one_keeps_its_time_through_a_restart_and_plays_out_its_last_match)
{
    struct night night = night_open(TIMED, 2);

    night_start(&night);
    make_first_moves(&night);
    rig_pass_time(night.rig, 32000);
    night_restart(&night);
    assert_in_range(json_int(night_look(&night), "ms_left", 0), 27000, 33000);
    night_enter(&night, 0);
    night_enter(&night, 1);
    rig_pass_time(night.rig, 33000);
    assert_matches(&night, "running", "1-2");
    assert_true(json_flag(night_look(&night), "closing"));
    client_say(night.people[0], "{'type':'resign'}");
    rig_pass_time(night.rig, SOON_MS);
    assert_matches(&night, "finished", "2>1 resigned");
    rig_free(night.rig);
}

TEST(a_timed_one_repeats_a_pair_only_when_nobody_else_is_coming)
{
    struct night night = night_open(TIMED, 3);

    night_say(&night, 2, "pause_entry", "entry_paused");
    night_start(&night);
    for (int match = 0; match < 2; match++) {
        if (match)
            night_enter(&night, 2);
        client_say(night.people[1], "{'type':'resign'}");
        night_enter(&night, 0);
        night_enter(&night, 1);
        rig_pass_time(night.rig, 1100);
    }
    assert_matches(&night, "running", "1>2 resigned, 1>2 resigned, 1-3");
    rig_free(night.rig);
}

TEST(whoever_is_removed_loses_what_is_left_and_cannot_return)
{
    struct night night = night_open(ROUND_ROBIN, 4);

    night_say(&night, 3, "withdraw_entry", "entry_withdrawn");
    night_start(&night);
    client_drain(night.people[1]);
    night_order(&night, "remove_entrant", ",'entrant':2");
    assert_true(json_is(client_expect(night.people[1], "removed"), "tournament", night.code.text));
    rig_pass_time(night.rig, SOON_MS);
    assert_matches(&night, "running", "1>2 ruled, 3>2 withdrawn");
    assert_int_equal(json_array_size(json_object_get(night_look(&night), "standings")), 3);
    night_say(&night, 1, "enter_tournament", "removed");
    night_enter(&night, 3);
    assert_matches(&night, "running", "1>2 ruled, 3>2 withdrawn, 3-4, 4>2 withdrawn");
    assert_true(json_flag(night_order(&night, "finish_tournament", ""), "closing"));
    client_ask(night.organizer, "match_ended",
               "{'type':'end_match','host_key':'%s','match':'%s','winner':null}",
               night.rig->server->host_key, night.people[2]->connection->match->record.code);
    rig_pass_time(night.rig, SOON_MS);
    assert_matches(&night, "finished", "1>2 ruled, 3>2 withdrawn, 3=4 ruled, 4>2 withdrawn");
    rig_free(night.rig);
}

TEST(damage_costs_only_the_match_or_the_tournament_that_has_it)
{
    struct night night = night_open("'format':'round_robin','games':2", 2);

    night_start(&night);
    night_tamper(&night, "UPDATE matches SET setup = '{}'");
    night_enter(&night, 0);
    night_enter(&night, 1);
    assert_matches(&night, "running", "1=2 set_aside, 1-2");
    night_tamper(&night, "UPDATE pairings SET second = 7");
    night_say(&night, 0, "enter_tournament", "damaged");
    assert_int_equal(night.rig->server->match_count, 1);
    rig_free(night.rig);
}

TEST(an_entrant_who_is_elsewhere_is_not_seated)
{
    struct night night = night_open(ROUND_ROBIN, 2);
    struct client *old = night.people[1];

    client_queue(night.organizer, "{'type':'start_tournament',%s}", night.own.text);
    client_ask(night.people[0], "seated", "{'type':'create','game':'blindsearch'}");
    client_expect(night.organizer, "tournament");
    night.people[1] = rig_guest(night.rig, HOME);
    night_enter(&night, 1);
    client_expect(old, "replaced");
    assert_matches(&night, "running", "");
    night_order(&night, "get_tournament", ",'notify':true");
    client_ask(night.people[0], "left", "{'type':'leave'}");
    night_enter(&night, 0);
    rig_pass_time(night.rig, 1000);
    client_expect(night.organizer, "tournament_changed");
    assert_matches(&night, "running", "1-2");
    rig_free(night.rig);
}

TEST(a_cleared_name_is_gone_from_the_standings)
{
    struct night night = night_open(ROUND_ROBIN, 1);

    client_hang_up(night.people[0]);
    client_say(night.organizer, "{'type':'clear_name','host_key':'%s','name':'guest'}",
               night.rig->server->host_key);
    client_drain(night.organizer);
    for (int i = 0; i < 2; i++, night_restart(&night))
        assert_contains(
            json_text(json_array_get(json_object_get(night_look(&night), "standings"), 0), "name"),
            "player-");
    rig_free(night.rig);
}

TEST(a_guest_is_marked_as_a_namesake_after_a_restart_only_if_it_is_one)
{
    for (int is_namesake = 0; is_namesake < 2; is_namesake++) {
        struct night night = night_open(ROUND_ROBIN, 2);

        if (is_namesake)
            client_ask(night.organizer, "player_added",
                       "{'type':'add_player','name':'guest','key':'%032d'}", 0);
        night_say(&night, 1, "pause_entry", "entry_paused");
        night_restart(&night);
        night_enter(&night, 0);
        night_enter(&night, 1);
        night_start(&night);
        const json_t *players =
            json_object_get(client_skip_to(night.people[0], "start"), "players");
        for (int seat = 0; seat < SEATS; seat++)
            assert_int_equal(json_flag(json_array_get(players, seat), "namesake"), is_namesake);
        rig_free(night.rig);
    }
}

TEST(a_connection_that_is_replaced_as_it_takes_a_seat_is_away_from_it)
{
    struct night night = night_open(ROUND_ROBIN, 1);
    struct client *second = rig_guest(night.rig, HOME);

    client_ask(second, "pong", "{'type':'ping'}"); /* whoever was served longer ago comes first */
    client_queue(night.people[0], "{'type':'create','game':'blindsearch'}");
    client_ask(second, "entered", "{'type':'enter_tournament',%s}", night.entries[0].text);
    client_expect(night.people[0], "replaced");

    const struct match *match = TAILQ_FIRST(&night.rig->server->open_matches);
    assert_true(TAILQ_EMPTY(&match->viewers));
    assert_true(match->places[match->record.creator].away_since);
    rig_free(night.rig);
}

static const char *featured(struct night *night, const char *field)
{
    return json_text(client_ask(night->organizer, "featured", "{'type':'get_featured'}"), field);
}

TEST(a_public_one_is_featured_and_a_private_one_is_shown_nowhere)
{
    struct night night = night_open("'format':'round_robin','private':true", 2);

    night_start(&night);
    assert_string_equal(featured(&night, "tournament"), "");
    assert_string_equal(featured(&night, "match"), "");
    client_ask(night.organizer, "tournaments", "{'type':'list_tournaments'}");
    assert_json(json_object_get(night.organizer->last, "tournaments"), "[]");
    client_ask(night.organizer, "matches", "{'type':'list_matches','status':'running'}");
    assert_json(json_object_get(night.organizer->last, "matches"), "[]");
    rig_free(night.rig);

    night = night_open(ROUND_ROBIN, 2);
    night_start(&night);
    rig_begin_match(rig_guest(night.rig, HOME), rig_guest(night.rig, HOME), "'game':'laserwars'");
    assert_string_equal(featured(&night, "match"), night.people[0]->connection->match->record.code);
    client_say(night.people[0], "{'type':'resign'}");
    rig_pass_time(night.rig, SOON_MS);
    assert_matches(&night, "finished", "2>1 resigned");
    assert_string_equal(featured(&night, "tournament"), night.code.text);
    rig_free(night.rig);
}

RUN_TESTS(
    cmocka_unit_test(a_no_show_is_warned_and_forfeits_to_those_who_wait),
    cmocka_unit_test(an_opponent_who_comes_and_goes_does_not_put_off_a_forfeit),
    cmocka_unit_test(neither_downtime_nor_a_full_disk_makes_a_no_show),
    cmocka_unit_test(whoever_is_seated_and_never_moves_loses),
    cmocka_unit_test(a_match_that_both_have_left_is_a_draw),
    cmocka_unit_test(a_timed_one_keeps_its_time_through_a_restart_and_plays_out_its_last_match),
    cmocka_unit_test(a_timed_one_repeats_a_pair_only_when_nobody_else_is_coming),
    cmocka_unit_test(whoever_is_removed_loses_what_is_left_and_cannot_return),
    cmocka_unit_test(damage_costs_only_the_match_or_the_tournament_that_has_it),
    cmocka_unit_test(an_entrant_who_is_elsewhere_is_not_seated),
    cmocka_unit_test(a_cleared_name_is_gone_from_the_standings),
    cmocka_unit_test(a_guest_is_marked_as_a_namesake_after_a_restart_only_if_it_is_one),
    cmocka_unit_test(a_connection_that_is_replaced_as_it_takes_a_seat_is_away_from_it),
    cmocka_unit_test(a_public_one_is_featured_and_a_private_one_is_shown_nowhere))
