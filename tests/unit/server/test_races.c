/* What different connections do that meets in one pass of the loop, or crosses in time. */
#include "tests/unit/server/rig.h"

static const char ONCE[] = "0123456789abcdef0123456789abcdef";

TEST(a_repeat_in_the_same_pass_as_its_original_counts_once)
{
    struct rig *rig = rig_started(60);
    struct client *twins[] = {rig_guest(rig, HOME), rig_guest(rig, HOME)};

    for (int i = 0; i < 2; i++)
        client_queue(twins[i], "{'type':'join','game':'blindsearch','once':'%s'}", ONCE);
    rig_settle(rig);
    assert_true(json_equal(client_expect(twins[0], "seated"), client_expect(twins[1], "seated")));
    assert_int_equal(rig->server->match_count, 1);

    struct rig_match match =
        rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME), "'game':'blindsearch'");
    for (int i = 0; i < 2; i++)
        client_queue(match.seats[i], "{'type':'chat','text':'hi','once':'%s'}", ONCE);
    rig_settle(rig);
    for (int i = 0; i < 2; i++)
        assert_int_equal(json_int(client_expect(match.seats[i], "chat"), "number", 0), 1);
    assert_int_equal(
        json_int(client_ask(match.seats[0], "chat", "{'type':'chat','text':'hi'}"), "number", 0),
        2);
    rig_free(rig);
}

TEST(a_rematch_accepted_as_its_offerer_hangs_up_waits_and_then_goes)
{
    static const char rematch[] = "{'type':'rematch','match':'%s','token':'%s'}";
    struct rig *rig = rig_started(60);
    struct rig_match old =
        rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME), "'game':'blindsearch'");

    client_ask(old.seats[0], "over", "{'type':'resign'}");
    client_ask(old.seats[0], "seated", rematch, old.code, old.tokens[0].text);
    client_skip_to(old.seats[1], "rematch_offered");
    client_queue(old.seats[1], rematch, old.code, old.tokens[1].text);
    connection_end_input(old.seats[0]->connection);
    rig_pass_time(rig, 59999);
    client_skip_to(old.seats[1], "seated");
    while (client_next(old.seats[1]))
        assert_true(message_is(old.seats[1]->last, "rematch_withdrawn"));
    rig_pass_time(rig, 1);
    client_expect(old.seats[1], "rematch_withdrawn");
    assert_true(json_flag(client_expect(old.seats[1], "not_found"), "match_gone"));
    assert_int_equal(rig->server->match_count, 0);
    rig_free(rig);
}

TEST(the_lobby_hears_when_a_creator_goes_away)
{
    struct rig *rig = rig_started(60);
    struct client *creator = rig_guest(rig, HOME), *looker = rig_guest(rig, HOME);

    client_ask(creator, "seated", "{'type':'create','game':'blindsearch'}");
    rig_pass_time(rig, 1000);
    client_ask(looker, "matches", "{'type':'list_matches','status':'open','notify':true}");
    client_hang_up(creator);
    rig_pass_time(rig, 1000);
    client_expect(looker, "lobby_changed");
    rig_free(rig);
}

static bool is_seated_as_namesake(struct client *client)
{
    client_drain(client);
    client_ask(client, "seated", "{'type':'create','game':'blindsearch','seat':0}");
    client_say(rig_guest(client->rig, HOME), "{'type':'join','game':'blindsearch'}");
    const json_t *players = json_object_get(client_expect(client, "start"), "players");
    bool is_namesake = json_flag(json_array_get(players, 0), "namesake");

    client_skip_to(client_say(client, "{'type':'resign'}"), "over");
    return is_namesake;
}

TEST(a_guest_is_a_namesake_while_the_player_exists_whenever_it_said_hello)
{
    static const char player[] = "{'type':'%s','name':'GUEST','key':'%032d','code':'%s'}";
    struct rig *rig = rig_started(60);
    struct client *guest = rig_guest(rig, HOME), *owner = rig_connect(rig, HOME);

    client_ask(owner, "welcome", "{'type':'hello','protocol':1,'name':'someone'}");
    client_ask(owner, "player_added", player, "add_player", 1, "");
    assert_true(is_seated_as_namesake(guest));
    client_ask(owner, "signed_in", player, "sign_in", 1, "");
    assert_false(is_seated_as_namesake(owner));
    client_ask(owner, "code_issued", "{'type':'issue_code','name':'guest','host_key':'%s'}",
               rig->server->host_key);
    client_drain(guest);
    client_ask(guest, "key_changed", player, "redeem_code", 2, json_text(owner->last, "code"));
    assert_true(is_seated_as_namesake(owner));
    client_ask(owner, "player_deleted", player, "delete_player", 2, "");
    assert_false(is_seated_as_namesake(guest));
    rig_free(rig);
}

RUN_TESTS(cmocka_unit_test(a_guest_is_a_namesake_while_the_player_exists_whenever_it_said_hello),
          cmocka_unit_test(a_repeat_in_the_same_pass_as_its_original_counts_once),
          cmocka_unit_test(a_rematch_accepted_as_its_offerer_hangs_up_waits_and_then_goes),
          cmocka_unit_test(the_lobby_hears_when_a_creator_goes_away))
