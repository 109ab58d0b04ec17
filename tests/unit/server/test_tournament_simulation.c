/* Seeded tournaments in which entrants do anything at any time, writes fail, and the server is
 * killed between any two steps of its database. Whatever anyone was told must stay true. */
#include "tests/unit/server/rig.h"

#include "common/text.h"
#include "server/tournament/registry.h"

#include <limits.h>

enum { SEEDS = 24, PEOPLE = 5, EVENTS = 250, NO_SHOW_MS = 3000, TIMED_MS = 60000 };

struct member {
    struct client *client;
    struct secret once, token;
    int entrant; /* 0 until told */
    char match[MATCH_CODE_SIZE];
    struct action action; /* a legal one, if it is to move */
    bool is_free;         /* and has not said that it is ready */
};

struct world {
    struct rig *rig;
    struct rng rng;
    char code[MATCH_CODE_SIZE];
    int games; /* 0 for a timed one */
    struct member people[PEOPLE];
    json_t *seats, *winners; /* as told, by "CODE SEAT" and by code */
    json_t *matches;         /* as last reported */
};

static struct {
    int kills, failures, forfeits, results;
} seen;

static void expect_same(json_t *told, const char *key, json_t *value)
{
    assert_true(!json_object_get(told, key) || json_equal(json_object_get(told, key), value));
    json_object_set_new(told, key, value);
}

static void hear(struct world *world, struct member *member, const json_t *message)
{
    const json_t *legal = json_object_get(message, "legal");

    if (message_is(message, "entered")) {
        assert_true(!member->entrant || member->entrant == json_int(message, "entrant", 0));
        member->entrant = json_int(message, "entrant", 0);
        text_clean(member->token.text, sizeof member->token, json_text(message, "token"));
    } else if (message_is(message, "seated")) {
        text_clean(member->match, sizeof member->match, json_text(message, "match"));
        expect_same(world->seats,
                    text_format("%s %d", member->match, json_int(message, "seat", -1)).text,
                    json_integer(member->entrant));
    } else if (message_is(message, "over")) {
        expect_same(world->winners, member->match,
                    json_integer(message_seat_of(message, "winner")));
    }
    if (message_is(message, "state") || message_is(message, "over"))
        text_clean(member->action.text, sizeof member->action.text,
                   legal ? json_string_value(json_array_get(legal, 0)) : "");
    member->is_free |= message_is(message, "over") || message_says_retry(message);
    seen.failures += message_is_error(message, ERROR_STORAGE_FAILED);
    assert_false(message_is_error(message, ERROR_UNAUTHORIZED) ||
                 message_is_error(message, ERROR_NOT_FOUND));
}

static void pass_time(struct world *world, int ms)
{
    rig_pass_time(world->rig, ms);
    for (struct member *member = world->people; member < world->people + PEOPLE; member++)
        for (const json_t *message; member->client && (message = client_next(member->client));)
            hear(world, member, message);
}

static bool is_connected(const struct member *member)
{
    return member->client && member->client->connection;
}

static void enter(struct world *world, struct member *member)
{
    if (!is_connected(member)) {
        member->client = rig_arrive(world->rig, HOME);
        member->action.text[0] = '\0';
        client_queue(member->client, "{'type':'hello','protocol':1,'name':'p'}");
    }
    client_queue(member->client, "{'type':'enter_tournament','tournament':'%s','%s':'%s'}",
                 world->code, member->entrant ? "token" : "once",
                 member->entrant ? member->token.text : member->once.text);
    member->is_free = false;
}

static void behave(struct world *world, struct member *member)
{
    if (!is_connected(member) || member->is_free)
        enter(world, member);
    else if (*member->action.text)
        client_queue(member->client, "{'type':'act','action':'%s'}", member->action.text);
}

static void misbehave(struct world *world, struct member *member)
{
    int deed = rng_below(&world->rng, 20);

    if (!is_connected(member) || !member->entrant)
        return;
    if (deed < 8)
        client_queue(member->client, "{'type':'resign'}");
    else if (deed < 15)
        connection_drop(member->client->connection);
    else
        client_queue(member->client, "{'type':'%s','tournament':'%s','token':'%s'}",
                     deed < 19 ? "pause_entry" : "withdraw_entry", world->code, member->token.text);
    member->is_free = true;
}

/* From some step on nothing more reaches the disk, and then the server starts again. */
static void kill_server(struct world *world)
{
    rig_fail_store(rng_below(&world->rng, 12), INT_MAX);
    pass_time(world, 10);
    rig_stop(world->rig);
    rig_fail_store(0, 0);
    rig_pause(rng_below(&world->rng, 10 * TIMED_MS));
    rig_start(world->rig);
    seen.kills++;
}

static void check_history(struct world *world, json_t *matches)
{
    const json_t *before;
    size_t i;

    json_array_foreach (world->matches, i, before) {
        const json_t *now = json_array_get(matches, i);
        assert_true(json_is(before, "status", "running")
                        ? json_is(now, "match", json_text(before, "match"))
                        : json_equal(before, now));
    }
    json_replace(&world->matches, json_incref(matches));
}

static void check_against_what_was_told(const struct world *world)
{
    struct match_filter filter = {.unlisted_too = true, .before = INT64_MAX};
    size_t i, seats = 0, winners = 0;
    int played = 0, stored = 0;
    int64_t ids[1000];
    const json_t *match;

    json_array_foreach (world->matches, i, match) {
        const char *code = json_text(match, "match");
        for (int seat = 0; seat < SEATS; seat++) {
            const json_t *told =
                json_object_get(world->seats, text_format("%s %d", code, seat).text);
            assert_true(!told ||
                        json_equal(told, json_array_get(json_object_get(match, "entrants"), seat)));
            seats += told != NULL;
        }
        if (json_object_get(world->winners, code) && json_is(match, "status", "finished")) {
            assert_int_equal(json_int(world->winners, code, 0), message_seat_of(match, "winner"));
            winners++;
        }
        played += *code != '\0';
    }
    assert_int_equal(seats, json_object_size(world->seats));
    assert_int_equal(winners, json_object_size(world->winners));
    for (filter.status = MATCH_OPEN; filter.status <= MATCH_CANCELLED; filter.status++)
        stored += store_list_matches(world->rig->server->store, filter, ids, 1000);
    assert_int_equal(stored, played);
}

/* The store has just what the server has in memory, and no pair meets too often. */
static void check_store(const struct world *world)
{
    struct tournament *live, *stored;

    assert_int_equal(tournament_find(world->rig->server, world->code, &live), LOOKUP_FOUND);
    assert_int_equal(tournament_load(world->rig->server->store, world->code, &stored),
                     LOOKUP_FOUND);
    assert_int_equal(stored->record.status, live->record.status);
    assert_int_equal(stored->table.count, live->table.count);
    assert_in_range(stored->table.count, 0, PEOPLE);
    for (int a = 0; a < live->table.count; a++) {
        assert_int_equal(stored->entrants[a]->record.entry, live->entrants[a]->record.entry);
        assert_memory_equal(stored->table.rows[a].against, live->table.rows[a].against,
                            live->table.count * sizeof(struct meetings));
        for (int b = 0; world->games && b < live->table.count; b++)
            assert_in_range(live->table.rows[a].against[b].pairings, 0, world->games);
    }
    tournament_free(stored);
}

static bool check_and_see_if_over(struct world *world)
{
    rig_fail_store(0, 0);
    pass_time(world, 0);

    struct client *looker = rig_guest(world->rig, HOME);
    json_t *report = client_ask(looker, "tournament", "{'type':'get_tournament','tournament':'%s'}",
                                world->code);
    check_history(world, json_object_get(report, "matches"));
    check_against_what_was_told(world);
    check_store(world);
    client_hang_up(looker);
    return json_is(report, "status", "finished");
}

static void open_world(struct world *world, int seed)
{
    *world = (struct world){rig_new(), rng_seeded(seed), .games = seed % 4, .seats = json_object(),
                            .winners = json_object()};
    rig_seed(seed);
    rig_start(world->rig);

    struct client *organizer = rig_guest(world->rig, HOME);
    json_t *created = client_ask(
        organizer, "tournament_created",
        "{'type':'create_tournament','game':'blindsearch','format':'%s','games':%d,'minutes':1,"
        "'no_show_seconds':%d,'settings':{'max_moves':3,'clock_seconds':10}}",
        world->games ? "round_robin" : "timed", world->games, NO_SHOW_MS / 1000);
    text_clean(world->code, sizeof world->code, json_text(created, "tournament"));
    client_ask(organizer, "tournament",
               "{'type':'start_tournament','tournament':'%s','token':'%s'}", world->code,
               json_text(created, "token"));
    for (int i = 0; i < PEOPLE; i++)
        world->people[i].once = secret_new();
}

static void do_anything(struct world *world)
{
    struct member *member = &world->people[rng_below(&world->rng, PEOPLE)];
    int event = rng_below(&world->rng, 100);

    if (event < 50)
        behave(world, member);
    else if (event < 58)
        misbehave(world, member);
    else if (event < 64)
        rig_fail_store(rng_below(&world->rng, 15), 1 + rng_below(&world->rng, 2));
    else if (event < 69)
        kill_server(world);
    else if (event < 73)
        check_and_see_if_over(world);
    else
        pass_time(world, event < 98 ? rng_below(&world->rng, 12) : NO_SHOW_MS);
}

/* However few come back, it ends; and if anyone does, they get all their matches. */
static void play_out(struct world *world, int returners)
{
    for (int round = 0; round % 8 || !check_and_see_if_over(world); round++) {
        assert_in_range(round, 0, 2 * TIMED_MS / 500);
        for (int i = 0; i < returners; i++)
            behave(world, &world->people[i]);
        pass_time(world, 500);
    }

    struct tournament *tournament;
    tournament_find(world->rig->server, world->code, &tournament);
    assert_int_equal(tournament->running_count, 0);
    for (int i = 0; world->games && i < returners; i++) {
        int own = world->people[i].entrant - 1;
        for (int other = 0; own >= 0 && other < tournament->table.count; other++)
            assert_true(tournament->entrants[own]->record.entry == ENTRY_WITHDRAWN ||
                        tournament->entrants[other]->record.entry == ENTRY_WITHDRAWN ||
                        !pairing_owed(&tournament->table, tournament_plan(tournament), own, other));
    }
    for (int i = 0; i < tournament->pairing_count; i++)
        ++*(*tournament->pairings[i].match ? &seen.results : &seen.forfeits);
}

TEST(no_entry_or_result_is_lost_and_no_pairing_repeated)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        struct world world;
        open_world(&world, seed);
        for (int event = 0; event < EVENTS; event++)
            do_anything(&world);
        play_out(&world, seed / 4 % (PEOPLE + 1));
        json_decref(world.seats);
        json_decref(world.winners);
        json_decref(world.matches);
        rig_free(world.rig);
    }
    assert_true(seen.kills > SEEDS && seen.failures > SEEDS && seen.forfeits > SEEDS &&
                seen.results > SEEDS);
}

RUN_TESTS(cmocka_unit_test(no_entry_or_result_is_lost_and_no_pairing_repeated))
