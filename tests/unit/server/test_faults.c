/* One evening's requests, with the first call to the store failing, then the second, and so on. */
#include "tests/unit/server/rig.h"

#include "common/memory.h"
#include "common/text.h"

static const char KEY[] = "0123456789abcdef0123456789abcdef";

static void assert_memory_agrees_with_disk(struct server *server)
{
    for (struct match *match = match_next(server, NULL); match; match = match_next(server, match)) {
        struct match_record stored;
        assert_int_equal(store_load_match(server->store, match->record.id, &stored), LOOKUP_FOUND);
        assert_int_equal(stored.status, match->record.status);
        for (int seat = 0; seat < SEATS; seat++)
            assert_string_equal(stored.seats[seat].token.text,
                                match->record.seats[seat].token.text);
        record_clear(&stored);
    }
}

/* Asks again after a failure, which must have told the bystander nothing. */
static json_t *insist(struct client *client, struct client *bystander, const char *answer,
                      char *request)
{
    struct server *server = client->rig->server;

    while (client_next(client) || client_next(bystander))
        continue;
    client_say(client, "%s", request);
    if (message_is_error(client_next(client), ERROR_STORAGE_FAILED)) {
        assert_null(client_next(client));
        assert_null(client_next(bystander));
        assert_memory_agrees_with_disk(server);
        client_say(client, "%s", request);
        client_next(client);
    }
    free(request);
    assert_string_equal(json_text(client->last, "type"), answer);
    return client->last;
}

#define INSIST(seat, answer, ...) insist(seats[seat], seats[!(seat)], answer, xformat(__VA_ARGS__))

static void play_evening(struct client *const seats[SEATS], char code[MATCH_CODE_SIZE])
{
    for (int seat = 0; seat < SEATS; seat++) {
        INSIST(seat, "player_added", "{'type':'add_player','name':'p%d','key':'%s'}", seat, KEY);
        INSIST(seat, "signed_in", "{'type':'sign_in','name':'p%d','key':'%s'}", seat, KEY);
    }
    INSIST(0, "seated", "{'type':'join','game':'blindsearch'}");
    INSIST(0, "left", "{'type':'leave'}");
    json_auto_t *seated = json_incref(INSIST(0, "seated",
                                             "{'type':'create','game':'laserwars','seat':0,'"
                                             "settings':{'block_percent':100," HARMLESS_GRID "}}"));
    text_clean(code, MATCH_CODE_SIZE, json_text(seated, "match"));
    INSIST(1, "seated", "{'type':'join','match':'%s'}", code);
    for (int ply = 0; ply < 3; ply++)
        INSIST(ply % 2, "state", "{'type':'act','ply':%d,'action':'rotate left'}", ply);
    INSIST(1, "over", "{'type':'resign'}");
    INSIST(0, "matches", "{'type':'list_matches','status':'finished','player':'p0'}");
    INSIST(0, "players", "{'type':'list_players','game':'laserwars'}");
    INSIST(1, "player_deleted", "{'type':'delete_player','name':'p1','key':'%s'}", KEY);
}

static void assert_evening_is_stored(struct rig *rig, const char *code)
{
    rig_start(rig);
    struct client *reader = rig_guest(rig, HOME);
    assert_int_equal(rig->server->match_count, 0);
    client_ask(reader, "players", "{'type':'list_players','game':'laserwars'}");
    assert_json(
        json_object_get(reader->last, "players"),
        "[{'name':'p0','wins':1,'losses':0,'draws':0,'streak':1,'mean_moves':3,'rating':1200}]");
    client_ask(reader, "watching", "{'type':'watch','match':'%s'}", code);
    client_expect(reader, "start");
    for (int ply = 0; ply <= 3; ply++)
        client_expect(reader, "state");
    client_expect(reader, "over");
}

TEST(each_store_call_may_fail_in_turn)
{
    int steps = 0;

    for (bool reached = true; reached; steps++) {
        struct rig *rig = rig_new();
        char code[MATCH_CODE_SIZE];
        rig_start(rig);
        struct client *const seats[SEATS] = {rig_guest(rig, HOME), rig_guest(rig, HOME)};
        rig_fail_store(steps, 1);
        play_evening(seats, code);
        reached = !rig_store_fault_is_pending();
        rig_fail_store(0, 0);
        assert_evening_is_stored(rig, code);
        rig_free(rig);
    }
    assert_true(steps > 50);
}

TEST(one_failed_write_fails_its_whole_pass_and_no_more)
{
    static const char create[] = "'game':'laserwars','settings':{" HARMLESS_GRID "}";
    struct rig *rig = rig_new();
    struct client *movers[2];

    rig_start(rig);
    for (int i = 0; i < 2; i++)
        movers[i] = rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME), create).seats[0];
    rig_fail_store(2, 1); /* BEGIN and the first move succeed */
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 2; i++)
            client_queue(movers[i], "{'type':'act','ply':0,'action':'rotate left'}");
        rig_settle(rig);
        for (int i = 0; i < 2; i++)
            client_expect(movers[i], round ? "state" : "storage_failed");
    }
    rig_free(rig);
}

TEST(a_fork_and_its_moves_are_stored_together_or_not_at_all)
{
    for (int steps = 0, reached = true; reached; steps++) {
        struct rig *rig = rig_new();
        rig_start(rig);
        struct rig_match old = rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME),
                                               "'game':'laserwars','settings':{" HARMLESS_GRID "}");
        client_say(old.seats[0], "{'type':'act','action':'rotate left'}");
        client_say(old.seats[1], "{'type':'resign'}");

        struct client *asker = rig_guest(rig, HOME);
        rig_fail_store(steps, 1);
        client_say(asker, "{'type':'fork','match':'%s','ply':1,'seat':0}", old.code);
        reached = !rig_store_fault_is_pending();
        rig_fail_store(0, 0);
        bool seated = message_is(client_next(asker), "seated");
        assert_true(seated || (reached && message_is_error(asker->last, ERROR_STORAGE_FAILED)));
        rig_start(rig);
        assert_int_equal(rig->server->match_count, seated);
        rig_free(rig);
    }
}

TEST(aid_that_cannot_be_stored_is_not_given)
{
    struct rig *rig = rig_started(60);

    struct client *seats[SEATS] = {rig_guest(rig, HOME), rig_guest(rig, HOME)};
    for (int seat = 0; seat < SEATS; seat++) {
        const char *name = seat ? "bob" : "ada";
        client_ask(seats[seat], "player_added", "{'type':'add_player','name':'%s','key':'%032d'}",
                   name, seat);
        client_ask(seats[seat], "signed_in", "{'type':'sign_in','name':'%s','key':'%032d'}", name,
                   seat);
    }
    rig_begin_match(seats[0], seats[1], "'game':'digits'");
    rig_fail_store(1, 1);
    client_ask(seats[0], "storage_failed", "{'type':'note_aid'}");
    assert_null(client_next(seats[0]));
    client_ask(seats[0], "aid_noted", "{'type':'note_aid'}");
    client_expect(seats[0], "aided");
    rig_free(rig);
}

TEST(a_match_that_lacks_its_last_move_is_not_taken_for_a_shorter_one)
{
    struct rig *rig = rig_started(60);
    struct rig_match old = rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME),
                                           "'game':'laserwars','settings':{" HARMLESS_GRID "}");
    struct client *asker = rig_guest(rig, HOME);

    client_say(old.seats[0], "{'type':'act','action':'rotate left'}");
    client_say(old.seats[1], "{'type':'resign'}");
    rig_sql(rig, "DELETE FROM plies");
    for (int ply = 0; ply <= 1; ply++)
        client_ask(asker, ply ? "damaged" : "answer",
                   "{'type':'query','match':'%s','ply':%d,'question':{'ask':'threats','seat':0}}",
                   old.code, ply);
    client_ask(asker, "damaged", "{'type':'fork','match':'%s','ply':1,'seat':0}", old.code);
    rig_free(rig);
}

RUN_TESTS(cmocka_unit_test(a_match_that_lacks_its_last_move_is_not_taken_for_a_shorter_one),
          cmocka_unit_test(a_fork_and_its_moves_are_stored_together_or_not_at_all),
          cmocka_unit_test(aid_that_cannot_be_stored_is_not_given),
          cmocka_unit_test(each_store_call_may_fail_in_turn),
          cmocka_unit_test(one_failed_write_fails_its_whole_pass_and_no_more))
