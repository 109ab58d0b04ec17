/* The order and the amount of the work in a pass. No time passes unless a test says so. */
#include "tests/unit/server/rig.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/caps.h"
#include "server/deadline.h"

enum { SOCKETS = 60, LONG_LINE_UNITS = 32, PLIES = 300 };

static const char ENDLESS[] = "'game':'laserwars','settings':{'max_moves':5000," HARMLESS_GRID "}";
static const char ACT[] = "{'type':'act','action':'rotate left'}";

static int count_messages(struct client *const *clients, int count)
{
    int messages = 0;

    for (int i = 0; i < count; i++)
        messages += client_drain(clients[i]);
    return messages;
}

/* `start` lacks its closing brace. */
static void queue_long_line(struct client *client, const char *start)
{
    char *line = xformat("%-*s}\n", LONG_LINE_UNITS * 512 - 100, start);

    connection_receive(client->connection, line, strlen(line));
    free(line);
}

static void begin_flood(struct rig *rig, struct client *pests[SOCKETS], int lines_each)
{
    for (int i = 0; i < SOCKETS; i++)
        pests[i] = rig_connect(rig, PEST);
    for (int i = 0; i < SOCKETS * lines_each; i++)
        queue_long_line(pests[i % SOCKETS], "{\"type\":\"ping\"");
}

static struct rig_match play(struct client *first, struct client *second, int plies)
{
    struct rig_match match = rig_begin_match(first, second, ENDLESS);

    for (int ply = 0; ply < plies; ply++)
        client_say(match.seats[ply % 2], ACT);
    count_messages(match.seats, SEATS);
    return match;
}

TEST(an_address_gets_one_share_however_many_sockets_it_has)
{
    struct rig *rig = rig_started(0);
    struct client *pests[SOCKETS], *other = rig_guest(rig, OTHER);

    begin_flood(rig, pests, 2);
    for (int round = 0; round < 5; round++) {
        queue_long_line(other, "{\"type\":\"ping\"");
        for (int pass = 0; pass < 2; pass++) {
            server_pass(rig->server);
            assert_in_range(count_messages(pests, SOCKETS), 0, WORK_PER_PASS / LONG_LINE_UNITS);
        }
        client_expect(other, "pong");
    }
    rig_free(rig);
}

TEST(bytes_are_parsed_only_as_fast_as_they_are_paid_for)
{
    struct rig *rig = rig_started(0);
    struct client *pests[SOCKETS];

    begin_flood(rig, pests, 20);
    rig_settle(rig);
    assert_int_equal(count_messages(pests, SOCKETS), WORK_BURST / LONG_LINE_UNITS);
    assert_false(pests[0]->reading);
    assert_true(evtimer_pending(rig->server->rest_over, NULL));
    rig_pass_time(rig, 2000);
    assert_int_equal(count_messages(pests, SOCKETS), 2 * WORK_PER_SECOND / LONG_LINE_UNITS + 1);
    connection_greet(pests[0]->connection); /* or its time to say hello would run out */
    rig_pass_time(rig, 40000);
    assert_true(pests[0]->reading);
    rig_free(rig);
}

TEST(blank_lines_are_paid_for_too)
{
    struct rig *rig = rig_started(0);
    struct client *pest = rig_guest(rig, PEST);
    static char blanks[16 << 10];
    size_t taken = 0;

    memset(blanks, '\n', sizeof blanks);
    for (; pest->reading; taken += sizeof blanks) {
        assert_true(taken < 512 * (size_t)(WORK_BURST + 200));
        connection_receive(pest->connection, blanks, sizeof blanks);
        rig_settle(rig);
    }
    rig_free(rig);
}

TEST(a_floods_neighbour_still_returns_and_moves_at_once)
{
    struct rig *rig = rig_started(0);
    struct rig_match match = play(rig_guest(rig, HOME), rig_guest(rig, HOME), PLIES);
    struct client *pests[SOCKETS];

    begin_flood(rig, pests, 20);
    rig_settle(rig);
    struct client *neighbour = rig_guest(rig, PEST);
    client_ask(neighbour, "seated", "{'type':'resume','match':'%s','token':'%s'}", match.code,
               match.tokens[0].text);
    client_drain(neighbour);
    assert_non_null(json_object_get(neighbour->last, "legal"));
    for (int i = 0; i < 2 * SHORT_REQUESTS_BURST; i++) {
        client_ask(neighbour, "illegal_action", "{'type':'act','action':'sing'}");
        client_queue(neighbour, ACT);
        server_pass(rig->server);
        client_expect(neighbour, "state");
        client_say(match.seats[1], ACT);
        client_expect(neighbour, "state");
        rig_pass_time(rig, 10);
    }
    rig_free(rig);
}

TEST(what_only_looks_like_a_move_is_paid_for)
{
    struct rig *rig = rig_started(0);
    struct client *pest = play(rig_guest(rig, PEST), rig_guest(rig, OTHER), 0).seats[0];

    for (int i = 0; i < 1000; i++)
        queue_long_line(pest, "{\"type\":\"act\",\"action\":\"sing\"");
    rig_settle(rig);
    assert_in_range(client_drain(pest), 1, (WORK_BURST + 2 * WORK_PER_PASS) / LONG_LINE_UNITS);
    rig_free(rig);
}

TEST(catch_ups_are_paid_for_and_none_is_cut)
{
    struct rig *rig = rig_started(0);
    struct rig_match match = play(rig_guest(rig, HOME), rig_guest(rig, HOME), PLIES);
    struct client *pests[SOCKETS];

    for (int i = 0; i < SOCKETS; i++) {
        pests[i] = rig_guest(rig, PEST);
        client_queue(pests[i], "{'type':'watch','match':'%s'}", match.code);
    }
    rig_settle(rig);
    int sent = count_messages(pests, SOCKETS);
    assert_in_range(sent, WORK_BURST - 10 * SOCKETS, WORK_BURST + 2 * SOCKETS);
    for (int second = 0; second < 20; second++)
        rig_pass_time(rig, 1000);
    assert_int_equal(sent + count_messages(pests, SOCKETS), SOCKETS * (PLIES + 3));
    rig_free(rig);
}

TEST(a_seat_goes_before_every_watcher)
{
    struct rig *rig = rig_started(0);
    struct rig_match match = play(rig_guest(rig, HOME), rig_guest(rig, HOME), PLIES);
    struct client *watchers[WATCHERS_MAX], *seat = rig_guest(rig, HOME);

    for (int i = 0; i < WATCHERS_MAX; i++)
        watchers[i] = rig_guest(rig, HOME);
    /* Some are in the middle of their catch-ups, and the rest have only asked. */
    for (int i = 0; i < WATCHERS_MAX; i++) {
        client_queue(watchers[i], "{'type':'watch','match':'%s'}", match.code);
        if (i < WATCHERS_MAX / 2)
            server_pass(rig->server);
    }
    count_messages(watchers, WATCHERS_MAX);
    client_queue(seat, "{'type':'resume','match':'%s','token':'%s'}", match.code,
                 match.tokens[0].text);
    for (int pass = 0; pass < PLIES / WORK_PER_PASS; pass++) {
        server_pass(rig->server);
        assert_true(client_drain(seat) >= WORK_PER_PASS);
        assert_int_equal(count_messages(watchers, WATCHERS_MAX), 0);
    }
    server_pass(rig->server);
    client_drain(seat);
    assert_non_null(json_object_get(seat->last, "legal"));
    rig_settle(rig);
    for (int i = 0; i < WATCHERS_MAX; i++) {
        client_drain(watchers[i]);
        assert_int_equal(json_int(watchers[i]->last, "ply", -1), PLIES);
    }
    rig_free(rig);
}

TEST(long_work_gives_way_to_moves_but_is_not_starved)
{
    struct rig *rig = rig_started(0);
    struct rig_match match = play(rig_guest(rig, HOME), rig_guest(rig, HOME), 0);
    struct client *pests[SOCKETS];

    begin_flood(rig, pests, 2);
    for (int ply = 0; ply < 6; ply++) {
        client_queue(match.seats[ply % 2], ACT);
        server_pass(rig->server);
        assert_int_equal(count_messages(match.seats, SEATS), SEATS);
        assert_int_equal(count_messages(pests, SOCKETS) > 0, ply % 2);
    }
    rig_free(rig);
}

TEST(a_pass_takes_only_so_many_short_requests_from_many_addresses)
{
    struct rig *rig = rig_started(0);
    struct client *guests[SOCKETS];

    for (int i = 0; i < SOCKETS; i++)
        guests[i] = rig_guest(rig, text_format("198.18.0.%d", i + 1).text);
    for (int i = 0; i < SOCKETS; i++)
        client_queue(guests[i], "{'type':'create','game':'laserwars'}");
    server_pass(rig->server);
    assert_in_range(count_messages(guests, SOCKETS), 1, SHORT_WORK_PER_PASS / 10 + 1);
    rig_settle(rig);
    assert_int_equal(rig->server->match_count, SOCKETS);
    rig_free(rig);
}

TEST(moves_on_crowded_grids_take_turns_and_ordinary_ones_do_not_wait)
{
    static const char crowded[] = "'game':'laserwars','settings':{'size':26,'mirrors':338}";
    struct rig *rig = rig_started(0);
    enum { MOVERS = 10 };
    struct client *movers[MOVERS];

    for (int i = 0; i < MOVERS; i++)
        movers[i] = rig_begin_match(rig_guest(rig, PEST), rig_guest(rig, HOME), crowded).seats[0];
    struct client *plain = play(rig_guest(rig, PEST), rig_guest(rig, HOME), 0).seats[0];
    for (int i = 0; i < MOVERS; i++)
        client_queue(movers[i], ACT);
    client_queue(plain, ACT);
    server_pass(rig->server);
    client_expect(plain, "state");
    int served = count_messages(movers, MOVERS);
    assert_in_range(served, 1, 3);
    rig_settle(rig);
    assert_true(served + count_messages(movers, MOVERS) >= MOVERS);
    rig_free(rig);
}

TEST(an_address_gets_a_few_moves_in_a_pass_unless_their_time_is_up)
{
    static const char timed[] =
        "'game':'laserwars','settings':{'move_seconds':1," HARMLESS_GRID "}";
    enum { MOVERS = 10 };

    for (int late = 0; late <= 1; late++) {
        struct rig *rig = rig_started(0);
        struct client *movers[MOVERS + 1];

        for (int i = 0; i <= MOVERS; i++)
            movers[i] = rig_begin_match(rig_guest(rig, i < MOVERS ? PEST : OTHER),
                                        rig_guest(rig, HOME), timed)
                            .seats[0];
        rig_pass_time(rig, 999);
        rig_pause(late);
        for (int i = 0; i <= MOVERS; i++) {
            deadline_schedule(movers[i]->connection->match);
            client_queue(movers[i], ACT);
        }
        server_pass(rig->server);
        client_expect(movers[MOVERS], "state");
        int served = count_messages(movers, MOVERS);
        assert_int_equal(served, late ? MOVERS : MOVES_PER_PASS);
        rig_settle(rig);
        assert_int_equal(served + count_messages(movers, MOVERS), MOVERS);
        rig_free(rig);
    }
}

/* How many of ten such questions one pass answers. None of them is refused. */
static int answers_in_a_pass(const char *create, const char *question)
{
    struct rig *rig = rig_started(0);
    struct client *asker =
        rig_begin_match(rig_guest(rig, PEST), rig_guest(rig, HOME), create).seats[0];

    for (int i = 0; i < 10; i++)
        client_queue(asker, "{'type':'query','question':{%s}}", question);
    server_pass(rig->server);
    int count = client_drain(asker);
    rig_settle(rig);
    for (int i = count; i < 10; i++)
        client_expect(asker, "answer");
    rig_free(rig);
    return count;
}

TEST(a_search_for_threats_is_charged_by_how_crowded_the_grid_is)
{
    static const char crowded[] = "'game':'laserwars','settings':{'size':26,'mirrors':338}";

    assert_int_equal(answers_in_a_pass(ENDLESS, "'ask':'threats','seat':0"), 10);
    assert_int_equal(answers_in_a_pass(crowded, "'ask':'threats','seat':0"), 1);
    assert_int_equal(
        answers_in_a_pass(crowded, "'ask':'preview','action':'rotate left','threats':true"), 1);
}

RUN_TESTS(cmocka_unit_test(a_search_for_threats_is_charged_by_how_crowded_the_grid_is),
          cmocka_unit_test(an_address_gets_a_few_moves_in_a_pass_unless_their_time_is_up),
          cmocka_unit_test(moves_on_crowded_grids_take_turns_and_ordinary_ones_do_not_wait),
          cmocka_unit_test(an_address_gets_one_share_however_many_sockets_it_has),
          cmocka_unit_test(bytes_are_parsed_only_as_fast_as_they_are_paid_for),
          cmocka_unit_test(blank_lines_are_paid_for_too),
          cmocka_unit_test(a_floods_neighbour_still_returns_and_moves_at_once),
          cmocka_unit_test(what_only_looks_like_a_move_is_paid_for),
          cmocka_unit_test(catch_ups_are_paid_for_and_none_is_cut),
          cmocka_unit_test(a_seat_goes_before_every_watcher),
          cmocka_unit_test(long_work_gives_way_to_moves_but_is_not_starved),
          cmocka_unit_test(a_pass_takes_only_so_many_short_requests_from_many_addresses))
