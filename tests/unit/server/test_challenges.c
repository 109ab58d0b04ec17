/* Challenges, and the host's acts when they cross other requests or meet a failing disk. */
#include "tests/unit/server/rig.h"

#include "common/text.h"

#define ONCE "'once':'0123456789abcdef0123456789abcdef'"

static int set_up(void **state)
{
    *state = rig_started(60);
    return 0;
}

static int tear_down(void **state)
{
    rig_free(*state);
    return 0;
}

static struct client *available(struct rig *rig, const char *host)
{
    struct client *client = rig_guest(rig, host);

    client_ask(client, "available", "{'type':'be_available','games':['laserwars']}");
    return client;
}

static json_t *listed(struct client *asker)
{
    return json_object_get(client_ask(asker, "available_players", "{'type':'list_available'}"),
                           "players");
}

static void send_challenge(struct client *from, const struct client *to, const char *more)
{
    client_say(from, "{'type':'challenge','game':'laserwars','player':%d%s}",
               challenge_player_number(to->connection), more);
}

/* Returns the match's code. */
static struct phrase challenge(struct client *from, struct client *to)
{
    send_challenge(from, to, "");
    const struct phrase code = text_format("%s", json_text(client_expect(from, "seated"), "match"));
    assert_string_equal(json_text(client_expect(to, "challenged"), "match"), code.text);
    return code;
}

static void expect_gone(struct client *challenger, bool declined)
{
    const json_t *error = client_expect(challenger, "not_found");

    assert_true(json_flag(error, "match_gone"));
    assert_int_equal(json_flag(error, "declined"), declined);
}

TEST(a_bot_takes_several_on_other_connections)
{
    struct client *bot = available(*state, "10.0.0.1"), *people[2];
    struct phrase codes[2];

    assert_int_equal(json_array_size(listed(bot)), 0);
    send_challenge(bot, bot, "");
    client_expect(bot, "bad_request");
    for (int i = 0; i < 2; i++) {
        people[i] = rig_guest(*state, "10.0.0.2");
        assert_int_equal(json_int(json_array_get(listed(people[i]), 0), "player", 0),
                         challenge_player_number(bot->connection));
        codes[i] = challenge(people[i], bot);
    }
    for (int i = 0; i < 2; i++) {
        struct client *second = rig_guest(*state, "10.0.0.1");
        client_ask(second, "seated", "{'type':'join','match':'%s'}", codes[i].text);
        client_expect(people[i], "start");
        assert_string_equal(json_text(client_expect(bot, "challenge_withdrawn"), "match"),
                            codes[i].text);
    }
    client_ask(bot, "not_found", "{'type':'decline','match':'%s'}", codes[0].text);
}

TEST(only_the_challenged_may_decline)
{
    struct client *to = available(*state, "10.0.0.1"), *from = rig_guest(*state, "10.0.0.2");
    struct client *third = rig_guest(*state, "10.0.0.3");
    const struct phrase code = challenge(from, to);

    client_ask(from, "unauthorized", "{'type':'decline','match':'%s'}", code.text);
    client_ask(third, "unauthorized", "{'type':'decline','match':'%s'}", code.text);
    client_ask(to, "declined", "{'type':'decline','match':'%s'}", code.text);
    expect_gone(from, true);
    assert_null(client_next(to));

    const json_t *plain = client_ask(from, "seated", "{'type':'create','game':'laserwars'}");
    client_ask(to, "unauthorized", "{'type':'decline','match':'%s'}", json_text(plain, "match"));
}

TEST(it_lapses_when_either_side_goes)
{
    struct client *to = available(*state, "10.0.0.1"), *from = rig_guest(*state, "10.0.0.2");

    challenge(from, to);
    client_ask(from, "left", "{'type':'leave'}");
    client_expect(to, "challenge_withdrawn");

    challenge(from, to);
    rig_pass_time(*state, 299000);
    assert_null(client_next(from));
    rig_pass_time(*state, 3000);
    expect_gone(from, false);
    client_expect(to, "challenge_withdrawn");

    challenge(from, to);
    client_hang_up(from);
    rig_pass_time(*state, 14000);
    assert_null(client_next(to));
    rig_pass_time(*state, 3000);
    client_expect(to, "challenge_withdrawn");

    challenge(from = rig_guest(*state, "10.0.0.2"), to);
    client_hang_up(to);
    rig_pass_time(*state, 2900);
    assert_null(client_next(from));
    rig_pass_time(*state, 2000);
    expect_gone(from, false);
}

TEST(it_is_safe_to_repeat_across_a_restart)
{
    struct client *to = available(*state, "10.0.0.1"), *from = rig_guest(*state, "10.0.0.2");
    int number = challenge_player_number(to->connection);

    send_challenge(from, to, "," ONCE);
    const struct phrase code = text_format("%s", json_text(client_expect(from, "seated"), "match"));
    rig_start(*state);
    to = available(*state, "10.0.0.3");
    from = rig_guest(*state, "10.0.0.2");
    client_ask(from, "not_found", "{'type':'challenge','game':'laserwars','player':%d}", number);
    client_say(from, "{'type':'challenge','game':'laserwars','player':%d," ONCE "}", number);
    assert_string_equal(json_text(client_expect(from, "seated"), "match"), code.text);
    rig_pass_time(*state, 29000);
    assert_null(client_next(from));
    rig_pass_time(*state, 3000);
    expect_gone(from, false);
    assert_null(client_next(to));
}

TEST(nobody_can_pester)
{
    struct rig *rig = *state;
    struct client *to = available(rig, "10.0.0.1"), *from = rig_guest(rig, "10.0.0.2");

    for (int i = 0; i < 4; i++) {
        client_ask(to, "declined", "{'type':'decline','match':'%s'}", challenge(from, to).text);
        expect_gone(from, true);
    }
    send_challenge(from, to, "");
    client_expect(from, "rate_limited");
    rig_pass_time(rig, 60000);
    client_ask(to, "muted", "{'type':'mute','host_key':'%s','connection':%d}",
               rig->server->host_key, from->connection->number);
    send_challenge(from, to, "");
    client_expect(from, "unauthorized");
    assert_null(client_next(to));
}

TEST(the_list_leaves_out_those_in_a_match)
{
    struct client *to = available(*state, "10.0.0.1"), *other = rig_guest(*state, "10.0.0.2");

    client_ask(other, "not_found", "{'type':'challenge','game':'blindsearch','player':%d}",
               challenge_player_number(to->connection));
    client_ask(to, "seated", "{'type':'create','game':'laserwars'}");
    assert_int_equal(json_array_size(listed(other)), 0);
    rig_pass_time(*state, 1000);
    client_ask(other, "available_players", "{'type':'list_available','notify':true}");
    client_ask(to, "left", "{'type':'leave'}");
    rig_pass_time(*state, 1000);
    client_expect(other, "available_changed");
    assert_int_equal(json_array_size(listed(other)), 1);
    client_ask(to, "available", "{'type':'be_available','games':[]}");
    assert_int_equal(json_array_size(listed(other)), 0);
}

TEST(a_ban_that_is_not_stored_removes_nobody)
{
    struct rig *rig = *state;
    struct client *host = rig_guest(rig, HOME), *troll = rig_guest(rig, "10.0.0.2");

    rig_begin_match(troll, rig_guest(rig, "10.0.0.3"), "'game':'laserwars'");
    rig_fail_store(1, 1);
    client_ask(host, "storage_failed",
               "{'type':'kick','host_key':'%s','connection':%d,'ban_minutes':5}",
               rig->server->host_key, troll->connection->number);
    rig_guest(rig, "10.0.0.2");
    client_ask(troll, "over", "{'type':'resign'}");
}

/* In either order within one pass, no match is left with a removed player or a cleared name. */
TEST(acts_that_cross_a_request_leave_nothing_behind)
{
    struct rig *rig = *state;
    const char *key = rig->server->host_key;

    for (int round = 0; round < 4; round++) {
        struct client *host = rig_guest(rig, HOME), *troll = rig_connect(rig, "10.0.0.2");
        client_ask(troll, "welcome", "{'type':'hello','protocol':1,'name':'troll%d'}", round);
        client_ask(round % 2 ? troll : host, "pong", "{'type':'ping'}");
        if (round % 2 == 0)
            client_queue(troll, "{'type':'create','game':'laserwars'}");
        client_queue(host, "{'type':'%s','host_key':'%s','connection':%d,'name':'troll%d'}",
                     round < 2 ? "kick" : "clear_name", key, troll->connection->number, round);
        if (round % 2)
            client_queue(troll, "{'type':'create','game':'laserwars'}");
        rig_settle(rig);
        client_expect(host, round < 2 ? "kicked" : "name_cleared");
        const json_t *page = client_ask(host, "matches", "{'type':'list_matches','status':'open'}");
        assert_int_equal(json_array_size(json_object_get(page, "matches")),
                         round < 2 ? 0 : round - 1);
        char *text = json_dumps(page, 0);
        assert_null(strstr(text, "troll"));
        free(text);
    }
}

TEST(a_ticket_sent_twice_at_once_works_once)
{
    struct rig *rig = *state;
    struct client *one = rig_guest(rig, "10.0.0.1"), *other = rig_guest(rig, "10.0.0.1");
    const char *ticket =
        json_text(client_ask(one, "host_link_issued", "{'type':'issue_host_link','host_key':'%s'}",
                             rig->server->host_key),
                  "ticket");

    client_queue(one, "{'type':'redeem_host_link','ticket':'%s'}", ticket);
    client_say(other, "{'type':'redeem_host_link','ticket':'%s'}", ticket);
    assert_int_equal(message_is(client_next(one), "host_access") +
                         message_is(client_next(other), "host_access"),
                     1);
    for (int guess = 1; guess < 10; guess++)
        client_ask(one, "unauthorized", "{'type':'list_bans','host_key':'%d'}", guess);
    client_ask(one, "rate_limited", "{'type':'list_bans','host_key':'x'}");
    client_ask(one, "bans", "{'type':'list_bans','host_key':'%s'}", rig->server->host_key);
}

#define ON_A_RIG(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

RUN_TESTS(ON_A_RIG(a_bot_takes_several_on_other_connections),
          ON_A_RIG(only_the_challenged_may_decline), ON_A_RIG(it_lapses_when_either_side_goes),
          ON_A_RIG(it_is_safe_to_repeat_across_a_restart), ON_A_RIG(nobody_can_pester),
          ON_A_RIG(the_list_leaves_out_those_in_a_match),
          ON_A_RIG(a_ban_that_is_not_stored_removes_nobody),
          ON_A_RIG(acts_that_cross_a_request_leave_nothing_behind),
          ON_A_RIG(a_ticket_sent_twice_at_once_works_once))
