/* The limits on tournaments, and who is charged for them. */
#include "tests/unit/server/night.h"

#include "proto/frame.h"
#include "server/tournament/registry.h"

TEST(the_computer_waits_for_room_and_nobody_forfeits_meanwhile)
{
    struct night night = night_open(ROUND_ROBIN, 1);

    night_order(&night, "add_entrant", ",'level':'random'");
    night.rig->server->job_count = BOTS_MAX;
    night_start(&night);
    rig_pass_time(night.rig, 6 * NO_SHOW_MS);
    assert_matches(&night, "running", "");
    night.rig->server->job_count = 0;
    rig_pass_time(night.rig, 1000);
    assert_matches(&night, "running", "1-2");
    rig_free(night.rig);
}

TEST(a_match_is_charged_to_its_players_who_stop_when_they_have_stored_their_share)
{
    struct night night = night_open("'format':'timed','minutes':60", 0);
    int matches = 0;

    night.rig->server->config.max_growth_mib = 1;
    for (int i = 0; i < 2; i++) {
        night.people[i] = rig_guest(night.rig, "10.0.0.1");
        client_ask(night.people[i], "entered", "{'type':'enter_tournament','tournament':'%s'}",
                   night.code.text);
    }
    for (night_start(&night); night.people[0]->connection->match && matches < 400; matches++) {
        client_say(night.people[0], "{'type':'resign'}");
        for (int i = 0; i < 2; i++) {
            client_drain(night.people[i]);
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
    struct night night = night_open("'format':'round_robin','games':100", 2);
    struct server *server = night.rig->server;
    struct peer *organizer = rig_guest(night.rig, "10.0.0.1")->connection->peer;

    server->config.max_growth_mib = 1;
    peer_hold(TAILQ_FIRST(&server->tournaments)->peer = organizer, HOLD_TOURNAMENT);
    peer_spend(organizer, ALLOW_GROWTH, GROWTH_BURST_MS - 1000);
    client_hang_up(night.people[1]);
    night_order(&night, "add_entrant", ",'level':'random'");
    server->job_count = BOTS_MAX;
    night_start(&night);
    rig_pass_time(night.rig, 2 * NO_SHOW_MS);
    assert_false(peer_may(organizer, ALLOW_GROWTH));
    server->job_count = 0;
    rig_pass_time(night.rig, 2000);
    assert_int_equal(server->match_count, 0);
    rig_free(night.rig);
}

TEST(a_neighbours_flood_keeps_no_entrant_from_being_ready)
{
    struct night night = night_open(ROUND_ROBIN, 1);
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
    struct night night = night_open(ROUND_ROBIN, 2);

    night_order(&night, "finish_tournament", "");
    night_tamper(&night,
                 "WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n LIMIT 45000)"
                 " INSERT INTO pairings SELECT code, i, 0, 1, NULL, 0, '' FROM n, tournaments");
    struct client *reader = rig_guest(night.rig, "10.0.0.1");
    client_ask(reader, "tournament", "{'type':'get_tournament','limit':1,%s}", night.own.text);
    client_ask(reader, "rate_limited", "{'type':'get_tournament','limit':1,%s}", night.own.text);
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
    struct night night = night_open("'format':'round_robin','games':100", 0);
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
    assert_int_equal(json_array_size(json_object_get(
                         night_order(&night, "get_tournament", ",'before':1"), "matches")),
                     1);
    rig_free(night.rig);
}

RUN_TESTS(
    cmocka_unit_test(the_computer_waits_for_room_and_nobody_forfeits_meanwhile),
    cmocka_unit_test(a_match_is_charged_to_its_players_who_stop_when_they_have_stored_their_share),
    cmocka_unit_test(forfeits_and_the_computers_matches_are_charged_to_the_organizer),
    cmocka_unit_test(a_neighbours_flood_keeps_no_entrant_from_being_ready),
    cmocka_unit_test(reading_a_long_finished_one_from_the_disk_is_charged_to_the_asker),
    cmocka_unit_test(the_limits_hold_and_the_fullest_report_fits_in_a_line))
