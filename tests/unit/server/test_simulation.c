/* Many clients play, watch, drop, resume, resign and time out, across restarts and a failing disk.
 * After each step: nothing that anyone was told has changed or gone, and nothing hidden was sent.
 * The whole run follows from the seed that it prints; HIGHWAVE_SEED=N runs another. */
#include "tests/unit/server/rig.h"

#include "common/memory.h"
#include "server/replay.h"

enum { ACTORS = 12, STEPS = 4000 };

struct actor {
    struct client *client;
    json_t *admission; /* its `seated` or `watching` */
    json_t *to_answer; /* a state with `legal` */
    bool saw_secrets, saw_new_ply;
};

struct world {
    struct rig *rig;
    struct rng rng;
    struct actor actors[ACTORS];
    json_t *told;    /* by "CODE viewer type ply": each message as it was first sent */
    json_t *matches; /* by code: the highest ply told, or -1 before it starts */
    json_t *endings; /* by code */
    json_t *reasons; /* how many matches ended for each */
    int resumes;
};

static const char *code_of(const struct actor *actor)
{
    return json_text(actor->admission, "match");
}

static bool shows_secrets(const json_t *state, int seat)
{
    const json_t *fleets = json_object_get(json_object_get(state, "view"), "fleets");
    int mover = (json_int(state, "ply", 0) + 1) % SEATS;
    bool shown = fleets && mover != seat && json_object_get(state, "action");

    for (int side = 0; side < SEATS; side++)
        for (size_t ship = 0; ship < 3 && side != seat; ship++)
            shown |= json_object_size(json_array_get(json_array_get(fleets, side), ship)) > 4;
    return shown;
}

static void assert_as_told_before(struct world *world, const struct actor *actor, json_t *message)
{
    int seat = json_int(actor->admission, "seat", NO_SEAT);
    json_auto_t *lasting = json_copy(message);
    char *key = xformat("%s %d %s %d", code_of(actor), actor->saw_secrets ? VIEW_LOG : seat,
                        json_text(message, "type"), json_int(message, "ply", 0));

    json_object_del(lasting, "legal");
    json_object_del(lasting, "ms_left");
    if (json_object_get(world->told, key))
        assert_true(json_equal(json_object_get(world->told, key), lasting));
    json_object_set(world->told, key, lasting);
    free(key);
}

static void hear_state(struct world *world, struct actor *actor, json_t *state)
{
    int seat = json_int(actor->admission, "seat", NO_SEAT), ply = json_int(state, "ply", 0);

    if (shows_secrets(state, seat)) {
        assert_int_equal(seat, NO_SEAT);
        assert_null(match_find(world->rig->server, code_of(actor)));
        actor->saw_secrets = true;
    }
    if (json_object_get(state, "legal"))
        assert_int_equal(json_int(state, "turn", -2), seat);
    json_replace(&actor->to_answer, json_object_get(state, "legal") ? json_incref(state) : NULL);
    if (ply > json_int(world->matches, code_of(actor), -1))
        json_object_set_new(world->matches, code_of(actor), json_integer(ply));
    actor->saw_new_ply = true;
}

static void hear(struct world *world, struct actor *actor, json_t *message)
{
    if (message_is(message, "seated") || message_is(message, "watching")) {
        json_replace(&actor->admission, json_incref(message));
        actor->saw_secrets = false;
    } else if (message_is(message, "state")) {
        hear_state(world, actor, message);
    } else if (message_is(message, "over") && !json_object_get(world->endings, code_of(actor))) {
        const char *reason = json_text(message, "reason");
        json_object_set(world->endings, code_of(actor), message);
        json_object_set_new(world->reasons, reason,
                            json_integer(json_int(world->reasons, reason, 0) + 1));
    } else if (message_is_error(message, ERROR_NOT_FOUND)) {
        /* Only a match that never started may vanish. */
        assert_int_equal(json_int(world->matches, code_of(actor), -1), -1);
        json_replace(&actor->admission, NULL);
    }
    if (message_is(message, "start") || message_is(message, "state") || message_is(message, "over"))
        assert_as_told_before(world, actor, message);
    if (message_is(message, "over")) {
        assert_true(json_equal(json_object_get(world->endings, code_of(actor)), message));
        json_replace(&actor->admission, NULL);
        json_replace(&actor->to_answer, NULL);
    }
}

static void assert_on_disk(struct world *world, const char *code)
{
    struct store *store = world->rig->server->store;
    struct match_record record;
    struct why why;
    int64_t id;

    assert_int_equal(store_find_code(store, code, &id), LOOKUP_FOUND);
    assert_int_equal(store_load_match(store, id, &record), LOOKUP_FOUND);
    struct referee *referee = record_referee(&record, &why);
    assert_true(replay_plies(store, id, referee, 5000, NULL, NULL));
    assert_true(referee->ply >= json_int(world->matches, code, -1));
    if (json_object_get(world->endings, code)) {
        json_auto_t *over = record_over(&record);
        assert_true(json_equal(over, json_object_get(world->endings, code)));
    }
    free(referee);
    record_clear(&record);
}

static void listen_to_all(struct world *world)
{
    for (struct actor *actor = world->actors; actor < world->actors + ACTORS; actor++) {
        actor->saw_new_ply = false;
        for (json_t *message; actor->client && (message = client_next(actor->client));)
            hear(world, actor, message);
        if (actor->saw_new_ply && actor->admission)
            assert_on_disk(world, code_of(actor));
    }
}

static void come_back(struct world *world, struct actor *actor)
{
    actor->client = rig_connect(world->rig, "127.0.0.1");
    client_queue(actor->client, "{'type':'hello','protocol':1,'name':'actor'}");
    json_replace(&actor->to_answer, NULL);
    if (!actor->admission)
        return;
    client_queue(actor->client, "{'type':'%s','match':'%s','token':'%s'}",
                 message_is(actor->admission, "seated") ? "resume" : "watch", code_of(actor),
                 json_text(actor->admission, "token"));
    world->resumes++;
}

static void look_for_a_match(struct world *world, struct actor *actor)
{
    const struct actor *other = &world->actors[rng_below(&world->rng, ACTORS)];
    bool lasers = rng_below(&world->rng, 3) == 0;

    if (other->admission && rng_below(&world->rng, 4) == 0)
        client_queue(actor->client, "{'type':'watch','match':'%s'}", code_of(other));
    else
        client_queue(actor->client,
                     "{'type':'join','game':'%s','settings':{'move_seconds':20,"
                     "'max_moves':14%s}}",
                     lasers ? "laserwars" : "blindsearch",
                     lasers ? ",'size':7,'mirrors':4,'bomb_percent':40" : "");
}

static void take_a_turn(struct world *world, struct actor *actor)
{
    const json_t *legal = json_object_get(actor->to_answer, "legal");
    int roll = rng_below(&world->rng, 100);

    if (!actor->client || !actor->client->connection) {
        if (roll < 25)
            come_back(world, actor);
    } else if (roll < 4) {
        connection_drop(actor->client->connection);
    } else if (!actor->admission) {
        look_for_a_match(world, actor);
    } else if (roll < 6) {
        client_queue(actor->client, "{'type':'resign'}");
    } else if (legal) {
        client_queue(actor->client, "{'type':'act','ply':%d,'action':'%s'}",
                     json_int(actor->to_answer, "ply", 0),
                     json_string_value(json_array_get(legal, roll % json_array_size(legal))));
    }
}

static void step(struct world *world)
{
    int roll = rng_below(&world->rng, 200), first = rng_below(&world->rng, ACTORS);

    if (roll == 0)
        rig_start(world->rig);
    for (int i = 0; i < 4; i++)
        take_a_turn(world, &world->actors[(first + 5 * i) % ACTORS]);
    if (roll >= 190)
        rig_fail_store(rng_below(&world->rng, 8), 1 + rng_below(&world->rng, 3));
    rig_pass_time(world->rig, roll % 25 == 1 ? 25000 : 300);
    rig_fail_store(0, 0);
    listen_to_all(world);
}

static struct world simulate(uint64_t seed, int steps)
{
    struct world world = {rig_new(),     rng_seeded(seed), .told = json_object(),
                          json_object(), json_object(),    json_object()};
    const char *code;
    json_t *ply;

    print_message("seed %llu\n", (unsigned long long)seed);
    rig_seed(rng_next(&world.rng));
    rig_start(world.rig);
    for (int i = 0; i < steps; i++)
        step(&world);
    rig_start(world.rig);
    json_object_foreach (world.matches, code, ply)
        assert_on_disk(&world, code);
    return world;
}

static void world_clear(struct world *world)
{
    for (int i = 0; i < ACTORS; i++) {
        json_decref(world->actors[i].admission);
        json_decref(world->actors[i].to_answer);
    }
    json_decref(world->told);
    json_decref(world->matches);
    json_decref(world->endings);
    json_decref(world->reasons);
    rig_free(world->rig);
}

TEST(nothing_told_is_lost_and_nothing_hidden_is_sent)
{
    const char *seed = getenv("HIGHWAVE_SEED");
    struct world world = simulate(seed ? strtoull(seed, NULL, 10) : 2027, STEPS);

    assert_true(world.resumes > 100);
    assert_true(json_int(world.reasons, "resigned", 0) > 5);
    assert_true(json_int(world.reasons, "abandoned", 0) > 5);
    assert_true(json_int(world.reasons, "move_limit", 0) > 5);
    world_clear(&world);
}

TEST(a_run_follows_from_its_seed)
{
    struct world first = simulate(1, STEPS / 10), again = simulate(1, STEPS / 10);

    assert_true(json_object_size(first.told) > 100);
    assert_true(json_equal(first.told, again.told));
    world_clear(&first);
    world_clear(&again);
}

RUN_TESTS(cmocka_unit_test(nothing_told_is_lost_and_nothing_hidden_is_sent),
          cmocka_unit_test(a_run_follows_from_its_seed))
