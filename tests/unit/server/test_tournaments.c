/* What tournaments do as time passes, and their limits. */
#include "tests/unit/server/rig.h"

#include "common/memory.h"
#include "common/text.h"
#include "proto/frame.h"
#include "server/tournament/registry.h"

#include <sqlite3.h>

enum { NO_SHOW_MS = 20000, SOON_MS = 50 };

static const char HOME[] = "127.0.0.1", ROUND_ROBIN[] = "'format':'round_robin'",
                  TIMED[] = "'format':'timed','minutes':1";

struct night {
    struct rig *rig;
    struct client *organizer, *people[4];
    struct phrase code, own, entries[4]; /* the last two are fields with a code and a token */
};

static struct phrase fields_of(const json_t *message)
{
    return text_format("'tournament':'%s','token':'%s'", json_text(message, "tournament"),
                       json_text(message, "token"));
}

static void drain(struct client *client)
{
    while (client_next(client))
        continue;
}

static json_t *order(struct night *night, const char *type, const char *more)
{
    return client_ask(night->organizer, "tournament", "{'type':'%s',%s%s}", type, night->own.text,
                      more);
}

static struct night open_night(const char *format, int people)
{
    struct night night = {rig_new()};

    rig_start(night.rig);
    night.organizer = rig_guest(night.rig, HOME);
    client_ask(night.organizer, "tournament_created",
               "{'type':'create_tournament','game':'blindsearch','no_show_seconds':%d,%s}",
               NO_SHOW_MS / 1000, format);
    night.own = fields_of(night.organizer->last);
    night.code = text_format("%s", json_text(night.organizer->last, "tournament"));
    for (int i = 0; i < people; i++) {
        night.people[i] = rig_guest(night.rig, HOME);
        night.entries[i] =
            fields_of(client_ask(night.people[i], "entered",
                                 "{'type':'enter_tournament','tournament':'%s'}", night.code.text));
    }
    return night;
}

static void start(struct night *night)
{
    order(night, "start_tournament", "");
    rig_pass_time(night->rig, SOON_MS);
}

static void restart(struct night *night)
{
    server_close(night->rig->server);
    night->rig->server = NULL;
    rig_pause(100 * NO_SHOW_MS);
    rig_start(night->rig);
    night->organizer = rig_guest(night->rig, HOME);
    rig_pass_time(night->rig, SOON_MS);
}

static void say(struct night *night, int person, const char *type, const char *answer)
{
    if (!night->people[person]->connection)
        night->people[person] = rig_guest(night->rig, HOME);
    drain(night->people[person]);
    client_ask(night->people[person], answer, "{'type':'%s',%s}", type,
               night->entries[person].text);
    rig_pass_time(night->rig, SOON_MS);
}

static void enter(struct night *night, int person)
{
    say(night, person, "enter_tournament", "entered");
}

static json_t *look(struct night *night)
{
    return order(night, "get_tournament", "");
}

static json_t *you(struct night *night, int person)
{
    return json_object_get(client_ask(night->organizer, "tournament",
                                      "{'type':'get_tournament',%s}", night->entries[person].text),
                           "you");
}

/* Each match as "1>2 resigned", with the winner first, "1=2 agreed" or "1-2". */
static void assert_matches(struct night *night, const char *status, const char *expected)
{
    const json_t *report = look(night), *match;
    struct phrase all = {""};
    size_t i;

    json_array_foreach (json_object_get(report, "matches"), i, match) {
        int seated[SEATS], winner = message_seat_of(match, "winner");
        json_unpack(json_object_get(match, "entrants"), "[ii]", &seated[0], &seated[1]);
        int first = winner == NO_SEAT ? seated[0] > seated[1] : winner;
        const char *sign = json_is(match, "status", "running") ? "-"
                           : winner == NO_SEAT                 ? "="
                                                               : ">";
        all = text_format("%s%s%d%s%d%s%s", all.text, i ? ", " : "", seated[first], sign,
                          seated[1 - first], *sign == '-' ? "" : " ", json_text(match, "reason"));
    }
    assert_string_equal(all.text, expected);
    assert_string_equal(json_text(report, "status"), status);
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
    struct night night = open_night(ROUND_ROBIN, 3);

    say(&night, 2, "pause_entry", "entry_paused");
    start(&night);
    assert_json(you(&night, 2),
                "{'entrant':3,'state':'paused','match':null,'opponents_left':2,'forfeit_ms':null}");
    client_say(night.people[1], "{'type':'resign'}");
    enter(&night, 0);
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
    say(&night, 1, "enter_tournament", "tournament_over");
    rig_free(night.rig);
}

TEST(an_opponent_who_comes_and_goes_does_not_put_off_a_forfeit)
{
    struct night night = open_night("'format':'round_robin','games':2", 2);

    client_hang_up(night.people[1]);
    start(&night);
    rig_pass_time(night.rig, NO_SHOW_MS * 2 / 3);
    client_hang_up(night.people[0]);
    rig_pass_time(night.rig, NO_SHOW_MS);
    enter(&night, 0);
    assert_matches(&night, "running", "");
    rig_pass_time(night.rig, NO_SHOW_MS / 2);
    assert_matches(&night, "finished", "1>2 no_show, 1>2 no_show");
    rig_free(night.rig);
}

TEST(neither_downtime_nor_a_full_disk_makes_a_no_show)
{
    struct night night = open_night(ROUND_ROBIN, 2);

    client_hang_up(night.people[1]);
    start(&night);
    rig_pass_time(night.rig, NO_SHOW_MS - 1000);
    restart(&night);
    enter(&night, 0);
    rig_pass_time(night.rig, NO_SHOW_MS - 1000);
    rig_fail_store(0, 1);
    rig_pass_time(night.rig, NO_SHOW_MS - 1000);
    enter(&night, 1);
    assert_matches(&night, "running", "1-2");
    rig_free(night.rig);
}

TEST(whoever_is_seated_and_never_moves_loses)
{
    struct night night = open_night(ROUND_ROBIN, 2);

    start(&night);
    assert_int_equal(json_int(client_skip_to(night.people[0], "seated"), "seat", -1), 0);
    assert_in_range(json_int(you(&night, 0), "forfeit_ms", 0), NO_SHOW_MS - SOON_MS, NO_SHOW_MS);
    rig_pass_time(night.rig, NO_SHOW_MS + SOON_MS);
    client_skip_to(night.people[0], "stall_warning");
    assert_matches(&night, "finished", "2>1 stalled");
    rig_free(night.rig);
}

TEST(a_match_that_both_have_left_is_a_draw)
{
    struct night night = open_night(ROUND_ROBIN, 2);

    start(&night);
    make_first_moves(&night);
    rig_pass_time(night.rig, 2 * NO_SHOW_MS);
    restart(&night);
    assert_matches(&night, "running", "1-2");
    rig_pass_time(night.rig, NO_SHOW_MS + SOON_MS);
    assert_matches(&night, "finished", "1=2 abandoned");
    rig_free(night.rig);
}

TEST(a_timed_one_keeps_its_time_through_a_restart_and_plays_out_its_last_match)
{
    struct night night = open_night(TIMED, 2);

    start(&night);
    make_first_moves(&night);
    rig_pass_time(night.rig, 32000);
    restart(&night);
    assert_in_range(json_int(look(&night), "ms_left", 0), 27000, 33000);
    enter(&night, 0);
    enter(&night, 1);
    rig_pass_time(night.rig, 33000);
    assert_matches(&night, "running", "1-2");
    assert_true(json_flag(look(&night), "closing"));
    client_say(night.people[0], "{'type':'resign'}");
    rig_pass_time(night.rig, SOON_MS);
    assert_matches(&night, "finished", "2>1 resigned");
    rig_free(night.rig);
}

TEST(a_timed_one_repeats_a_pair_only_when_nobody_else_is_coming)
{
    struct night night = open_night(TIMED, 3);

    say(&night, 2, "pause_entry", "entry_paused");
    start(&night);
    for (int match = 0; match < 2; match++) {
        if (match)
            enter(&night, 2);
        client_say(night.people[1], "{'type':'resign'}");
        enter(&night, 0);
        enter(&night, 1);
        rig_pass_time(night.rig, 1100);
    }
    assert_matches(&night, "running", "1>2 resigned, 1>2 resigned, 1-3");
    rig_free(night.rig);
}

TEST(whoever_is_removed_loses_what_is_left_and_cannot_return)
{
    struct night night = open_night(ROUND_ROBIN, 4);

    say(&night, 3, "withdraw_entry", "entry_withdrawn");
    start(&night);
    drain(night.people[1]);
    order(&night, "remove_entrant", ",'entrant':2");
    assert_true(json_is(client_expect(night.people[1], "removed"), "tournament", night.code.text));
    rig_pass_time(night.rig, SOON_MS);
    assert_matches(&night, "running", "1>2 ruled, 3>2 withdrawn");
    assert_int_equal(json_array_size(json_object_get(look(&night), "standings")), 3);
    say(&night, 1, "enter_tournament", "removed");
    enter(&night, 3);
    assert_matches(&night, "running", "1>2 ruled, 3>2 withdrawn, 3-4, 4>2 withdrawn");
    assert_true(json_flag(order(&night, "finish_tournament", ""), "closing"));
    client_ask(night.organizer, "match_ended",
               "{'type':'end_match','host_key':'%s','match':'%s','winner':null}",
               night.rig->server->host_key, night.people[2]->connection->match->record.code);
    rig_pass_time(night.rig, SOON_MS);
    assert_matches(&night, "finished", "1>2 ruled, 3>2 withdrawn, 3=4 ruled, 4>2 withdrawn");
    rig_free(night.rig);
}

static void damage(struct night *night, const char *sql)
{
    char *path = xformat("%s/highwave.db", night->rig->folder);
    sqlite3 *database;

    server_close(night->rig->server);
    night->rig->server = NULL;
    sqlite3_open(path, &database);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
    free(path);
    restart(night);
}

TEST(damage_costs_only_the_match_or_the_tournament_that_has_it)
{
    struct night night = open_night("'format':'round_robin','games':2", 2);

    start(&night);
    damage(&night, "UPDATE matches SET setup = '{}'");
    enter(&night, 0);
    enter(&night, 1);
    assert_matches(&night, "running", "1=2 set_aside, 1-2");
    damage(&night, "UPDATE pairings SET second = 7");
    say(&night, 0, "enter_tournament", "damaged");
    assert_int_equal(night.rig->server->match_count, 1);
    rig_free(night.rig);
}

TEST(an_entrant_who_is_elsewhere_is_not_seated)
{
    struct night night = open_night(ROUND_ROBIN, 2);
    struct client *old = night.people[1];

    client_queue(night.organizer, "{'type':'start_tournament',%s}", night.own.text);
    client_ask(night.people[0], "seated", "{'type':'create','game':'blindsearch'}");
    client_expect(night.organizer, "tournament");
    night.people[1] = rig_guest(night.rig, HOME);
    enter(&night, 1);
    client_expect(old, "replaced");
    assert_matches(&night, "running", "");
    order(&night, "get_tournament", ",'notify':true");
    client_ask(night.people[0], "left", "{'type':'leave'}");
    enter(&night, 0);
    rig_pass_time(night.rig, 1000);
    client_expect(night.organizer, "tournament_changed");
    assert_matches(&night, "running", "1-2");
    rig_free(night.rig);
}

TEST(a_cleared_name_is_gone_from_the_standings)
{
    struct night night = open_night(ROUND_ROBIN, 1);

    client_hang_up(night.people[0]);
    client_say(night.organizer, "{'type':'clear_name','host_key':'%s','name':'guest'}",
               night.rig->server->host_key);
    drain(night.organizer);
    for (int i = 0; i < 2; i++, restart(&night))
        assert_contains(
            json_text(json_array_get(json_object_get(look(&night), "standings"), 0), "name"),
            "player-");
    rig_free(night.rig);
}

TEST(a_guest_is_marked_as_a_namesake_after_a_restart_only_if_it_is_one)
{
    for (int is_namesake = 0; is_namesake < 2; is_namesake++) {
        struct night night = open_night(ROUND_ROBIN, 2);

        if (is_namesake)
            client_ask(night.organizer, "player_added",
                       "{'type':'add_player','name':'guest','key':'%032d'}", 0);
        say(&night, 1, "pause_entry", "entry_paused");
        restart(&night);
        enter(&night, 0);
        enter(&night, 1);
        start(&night);
        const json_t *players =
            json_object_get(client_skip_to(night.people[0], "start"), "players");
        for (int seat = 0; seat < SEATS; seat++)
            assert_int_equal(json_flag(json_array_get(players, seat), "namesake"), is_namesake);
        rig_free(night.rig);
    }
}

TEST(a_connection_that_is_replaced_as_it_takes_a_seat_is_away_from_it)
{
    struct night night = open_night(ROUND_ROBIN, 1);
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

TEST(the_computer_waits_for_room_and_nobody_forfeits_meanwhile)
{
    struct night night = open_night(ROUND_ROBIN, 1);

    order(&night, "add_entrant", ",'level':'random'");
    night.rig->server->job_count = BOTS_MAX;
    start(&night);
    rig_pass_time(night.rig, 6 * NO_SHOW_MS);
    assert_matches(&night, "running", "");
    night.rig->server->job_count = 0;
    rig_pass_time(night.rig, 1000);
    assert_matches(&night, "running", "1-2");
    rig_free(night.rig);
}

TEST(a_match_is_charged_to_its_players_who_stop_when_they_have_stored_their_share)
{
    struct night night = open_night("'format':'timed','minutes':60", 0);
    int matches = 0;

    night.rig->server->config.max_growth_mib = 1;
    for (int i = 0; i < 2; i++) {
        night.people[i] = rig_guest(night.rig, "10.0.0.1");
        client_ask(night.people[i], "entered", "{'type':'enter_tournament','tournament':'%s'}",
                   night.code.text);
    }
    for (start(&night); night.people[0]->connection->match && matches < 400; matches++) {
        client_say(night.people[0], "{'type':'resign'}");
        for (int i = 0; i < 2; i++) {
            drain(night.people[i]);
            client_say(night.people[i], "{'type':'enter_tournament','tournament':'%s'}",
                       night.code.text);
        }
        rig_pass_time(night.rig, SOON_MS);
    }
    client_expect(night.people[0], "limit_reached");
    assert_in_range(matches, 150, 256); /* a quarter of a MiB, at more than a kilobyte each */
    rig_free(night.rig);
}

TEST(forfeits_and_the_computers_matches_are_charged_to_the_organizer)
{
    struct night night = open_night("'format':'round_robin','games':100", 2);
    struct server *server = night.rig->server;
    struct peer *organizer = rig_guest(night.rig, "10.0.0.1")->connection->peer;

    server->config.max_growth_mib = 1;
    peer_hold(TAILQ_FIRST(&server->tournaments)->peer = organizer, HOLD_TOURNAMENT);
    peer_spend(organizer, ALLOW_GROWTH, GROWTH_BURST_MS - 1000);
    client_hang_up(night.people[1]);
    order(&night, "add_entrant", ",'level':'random'");
    server->job_count = BOTS_MAX;
    start(&night);
    rig_pass_time(night.rig, 2 * NO_SHOW_MS);
    assert_false(peer_may(organizer, ALLOW_GROWTH));
    server->job_count = 0;
    rig_pass_time(night.rig, 2000);
    assert_int_equal(server->match_count, 0);
    rig_free(night.rig);
}

TEST(a_neighbours_flood_keeps_no_entrant_from_being_ready)
{
    struct night night = open_night(ROUND_ROBIN, 1);
    struct client *back = rig_guest(night.rig, "10.0.0.1");

    peer_spend(back->connection->peer, ALLOW_REQUEST, 2 * REQUESTS_BURST);
    client_ask(back, "rate_limited", "{'type':'enter_tournament','tournament':'%s'}",
               night.code.text);
    client_ask(back, "rate_limited", "{'type':'enter_tournament',%s}", night.own.text);
    client_ask(back, "entered", "{'type':'enter_tournament',%s}", night.entries[0].text);
    rig_free(night.rig);
}

TEST(reading_a_long_finished_one_from_the_disk_is_charged_to_the_asker)
{
    struct night night = open_night(ROUND_ROBIN, 2);

    order(&night, "finish_tournament", "");
    damage(&night, "WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT 45000)"
                   " INSERT INTO pairings SELECT code, i, 0, 1, NULL, 0, '' FROM n, tournaments");
    struct client *reader = rig_guest(night.rig, "10.0.0.1");
    client_ask(reader, "tournament", "{'type':'get_tournament','limit':1,%s}", night.own.text);
    client_ask(reader, "rate_limited", "{'type':'get_tournament','limit':1,%s}", night.own.text);
    rig_free(night.rig);
}

static const char *featured(struct night *night, const char *field)
{
    return json_text(client_ask(night->organizer, "featured", "{'type':'get_featured'}"), field);
}

TEST(a_public_one_is_featured_and_a_private_one_is_shown_nowhere)
{
    struct night night = open_night("'format':'round_robin','private':true", 2);

    start(&night);
    assert_string_equal(featured(&night, "tournament"), "");
    assert_string_equal(featured(&night, "match"), "");
    client_ask(night.organizer, "tournaments", "{'type':'list_tournaments'}");
    assert_json(json_object_get(night.organizer->last, "tournaments"), "[]");
    client_ask(night.organizer, "matches", "{'type':'list_matches','status':'running'}");
    assert_json(json_object_get(night.organizer->last, "matches"), "[]");
    rig_free(night.rig);

    night = open_night(ROUND_ROBIN, 2);
    start(&night);
    rig_begin_match(rig_guest(night.rig, HOME), rig_guest(night.rig, HOME), "'game':'laserwars'");
    assert_string_equal(featured(&night, "match"), night.people[0]->connection->match->record.code);
    client_say(night.people[0], "{'type':'resign'}");
    rig_pass_time(night.rig, SOON_MS);
    assert_matches(&night, "finished", "2>1 resigned");
    assert_string_equal(featured(&night, "tournament"), night.code.text);
    rig_free(night.rig);
}

static void try_to_enter(struct night *night, const char *host, const char *answer)
{
    struct client *client = rig_connect(night->rig, host);
    struct phrase name = {""};

    for (int i = 0; i < NAME_POINTS_MAX; i++)
        name = text_format("%s\U0001F30A", name.text);
    client_ask(client, "welcome", "{'type':'hello','protocol':1,'name':'%s'}", name.text);
    client_ask(client, answer, "{'type':'enter_tournament','tournament':'%s'}", night->code.text);
    client_hang_up(client);
}

TEST(the_limits_hold_and_the_fullest_report_fits_in_a_line)
{
    struct night night = open_night("'format':'round_robin','games':100", 0);
    struct client *stranger = rig_guest(night.rig, "10.0.0.1");
    struct tournament *tournament;

    for (int i = 0; i <= TOURNAMENTS_PER_ADDRESS; i++)
        client_ask(stranger, i < TOURNAMENTS_PER_ADDRESS ? "tournament_created" : "limit_reached",
                   "{'type':'create_tournament','game':'blindsearch',%s}", TIMED);
    for (int i = 0; i <= ENTRANTS_PER_ADDRESS; i++)
        try_to_enter(&night, "10.0.0.2", i < ENTRANTS_PER_ADDRESS ? "entered" : "limit_reached");
    for (int i = ENTRANTS_PER_ADDRESS; i <= ENTRANTS_MAX; i++)
        try_to_enter(&night, HOME, i < ENTRANTS_MAX ? "entered" : "limit_reached");

    tournament_find(night.rig->server, night.code.text, &tournament);
    for (int i = 0; i <= TOURNAMENT_PAGE_MAX; i++)
        tournament_put_pairing(
            tournament,
            &(struct pairing){i, {200, 201}, "ABCDEFGHJKLMNPQR", RESULT_DRAW, "out_of_time"});
    client_say(night.organizer, "{'type':'get_tournament',%s}", night.own.text);
    assert_in_range(evbuffer_get_length(night.organizer->received), 1,
                    SERVER_LINE_MAX - OUTPUT_PAUSE - (32 << 10)); /* the rest is for a grid */
    assert_int_equal(json_int(client_expect(night.organizer, "tournament"), "next", 0), 1);
    assert_int_equal(
        json_array_size(json_object_get(order(&night, "get_tournament", ",'before':1"), "matches")),
        1);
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
    cmocka_unit_test(the_computer_waits_for_room_and_nobody_forfeits_meanwhile),
    cmocka_unit_test(a_match_is_charged_to_its_players_who_stop_when_they_have_stored_their_share),
    cmocka_unit_test(forfeits_and_the_computers_matches_are_charged_to_the_organizer),
    cmocka_unit_test(a_neighbours_flood_keeps_no_entrant_from_being_ready),
    cmocka_unit_test(reading_a_long_finished_one_from_the_disk_is_charged_to_the_asker),
    cmocka_unit_test(a_public_one_is_featured_and_a_private_one_is_shown_nowhere),
    cmocka_unit_test(the_limits_hold_and_the_fullest_report_fits_in_a_line))
