/* Matches that the server creates by itself, and its reaction when one ends. */
#include "tests/unit/server/rig.h"

#include "server/open_match.h"

static struct match_record created;
static int endings;

static void create_match(struct server *server)
{
    const struct game *game = game_find("digits", NULL);
    json_auto_t *settings = settings_complete(game, NULL, NULL);

    created = (struct match_record){.game = game,
                                    .seats = {{secret_new(), {"ada"}}, {secret_new(), {"bob"}}}};
    assert_int_equal(open_match_create(server, NULL, &created, settings, NULL, NULL),
                     CREATION_STAGED);
}

static void create_next(struct server *server, const struct match_record *record)
{
    assert_string_equal(record->code, created.code);
    assert_string_equal(record->reason, "resigned");
    assert_null(match_find(server, record->code));
    endings++;
    create_match(server);
}

static struct rig *begin(void)
{
    struct rig *rig = rig_started(60);

    create_match(rig->server);
    return rig;
}

static struct client *take_seat(struct client *client, int seat)
{
    client_ask(client, "seated", "{'type':'resume','match':'%s','token':'%s'}", created.code,
               created.seats[seat].token.text);
    assert_int_equal(json_int(client->last, "seat", NO_SEAT), seat);
    client_expect(client, "start");
    client_expect(client, "state");
    return client;
}

TEST(its_seats_are_reserved_even_across_a_restart)
{
    struct rig *rig = begin();

    for (int restarts = 0; restarts < 2; restarts++) {
        struct client *guest = rig_guest(rig, HOME);
        client_ask(guest, "match_full", "{'type':'join','match':'%s'}", created.code);
        take_seat(guest, 1);
        rig_start(rig);
    }
    rig_free(rig);
}

TEST(a_seat_that_never_comes_loses_after_grace)
{
    struct rig *rig = begin();
    struct client *bob = take_seat(rig_guest(rig, HOME), 1);

    rig_pass_time(rig, 60000);
    assert_json(client_expect(bob, "over"),
                "{'type':'over','winner':1,'reason':'abandoned','counts':false}");
    rig_free(rig);
}

TEST(a_failed_write_leaves_no_match)
{
    struct rig *rig = begin();

    rig_fail_store(0, 1);
    rig_settle(rig);
    assert_int_equal(rig->server->match_count, 0);
    rig_start(rig);
    assert_int_equal(rig->server->match_count, 0);
    rig_free(rig);
}

TEST(an_ending_can_create_the_next_match_but_only_once_it_is_stored)
{
    struct rig *rig = begin();
    struct client *ada = take_seat(rig_guest(rig, HOME), 0);

    rig->server->on_match_end = create_next;
    rig_fail_store(0, 1);
    client_ask(ada, "storage_failed", "{'type':'resign'}");
    assert_int_equal(endings, 0);
    for (int round = 1; round <= 3; round++) {
        client_queue(ada, "{'type':'resign'}");
        server_pass(rig->server);
        assert_int_equal(endings, round);
        assert_false(match_find(rig->server, created.code)->busy);
        client_expect(ada, "over");
        take_seat(ada, 0);
    }
    rig_start(rig);
    assert_int_equal(rig->server->match_count, 1);
    rig_free(rig);
}

RUN_TESTS(cmocka_unit_test(its_seats_are_reserved_even_across_a_restart),
          cmocka_unit_test(a_seat_that_never_comes_loses_after_grace),
          cmocka_unit_test(a_failed_write_leaves_no_match),
          cmocka_unit_test(an_ending_can_create_the_next_match_but_only_once_it_is_stored))
