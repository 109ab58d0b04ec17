/* Many clients play, watch, drop, resume, make offers and time out, across restarts, pauses, lost
 * answers and a failing disk. After each step: nothing that anyone was told has changed or gone,
 * nothing hidden was sent, and every loss that counts could be seen coming (ledger.h).
 * The whole run follows from the seed that it prints; HIGHWAVE_SEED=N runs another. */
#include "tests/unit/server/ledger.h"

#include "common/memory.h"
#include "common/text.h"
#include "server/replay.h"

enum { ACTORS = 12, STEPS = 16000, SLICE_MS = 1000, PAUSE_CHARGED_MS = 20 };

struct actor {
    struct client *client;
    json_t *place;     /* its `seated` or `watching` */
    json_t *to_answer; /* a state with `legal` */
    json_t *last_seat; /* the `seated` of its last finished match */
    char *wish;        /* a request with a `once`, which it sends until it has the answer */
    json_t *lost;      /* an answer to that, which it never got */
    int offered_by;
    int64_t idle_until;
    bool saw_secrets, saw_new_ply, just_entered, loses_answer;
};

struct world {
    struct rig *rig;
    struct rng rng;
    struct actor actors[ACTORS];
    json_t *told;    /* by "CODE viewer type ply": each message as it was first sent */
    json_t *matches; /* by code: the highest ply told, or -1 before it starts */
    json_t *endings; /* by code */
    struct ledger *ledger;
    int resumes, wishes, repeats, rematches, offers_kept;
};

/* For the server's callback, which has no argument of ours. */
static struct match_record results[LEDGER_MATCHES_MAX];
static int result_count;

static void note_result(struct server *server, const struct match_record *record)
{
    (void)server;
    results[result_count++] = *record;
}

static const char *code_of(const struct actor *actor)
{
    return json_text(actor->place, "match");
}

static int seat_of(const struct actor *actor)
{
    return json_int(actor->place, "seat", NO_SEAT);
}

static bool is_connected(const struct actor *actor)
{
    return actor->client && actor->client->connection;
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
    int seat = json_int(actor->place, "seat", NO_SEAT);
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
    int seat = json_int(actor->place, "seat", NO_SEAT), ply = json_int(state, "ply", 0);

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
    if (actor->offered_by == ply % SEATS) /* the other seat has moved */
        actor->offered_by = NO_SEAT;
}

static void forget_wish(struct actor *actor)
{
    free(actor->wish);
    actor->wish = NULL;
    json_replace(&actor->lost, NULL);
}

static bool still_has_place(struct world *world, const json_t *seated)
{
    struct store *store = world->rig->server->store;
    struct match_record record;
    int64_t id;

    assert_int_equal(store_find_code(store, json_text(seated, "match"), &id), LOOKUP_FOUND);
    assert_int_equal(store_load_match(store, id, &record), LOOKUP_FOUND);
    record_clear(&record);
    return record.status != MATCH_CANCELLED &&
           record_find_token(&record, json_text(seated, "token")) != NO_PLACE;
}

static void hear_place(struct world *world, struct actor *actor, json_t *place)
{
    if (actor->lost && still_has_place(world, actor->lost)) {
        assert_true(json_equal(actor->lost, place));
        world->repeats++;
    }
    json_replace(&actor->place, json_incref(place));
    actor->saw_secrets = false;
    actor->just_entered = true;
    actor->offered_by = NO_SEAT;
    actor->loses_answer = actor->wish && rng_below(&world->rng, 5) == 0;
    if (actor->loses_answer)
        json_replace(&actor->lost, json_incref(place));
    else
        forget_wish(actor);
}

/* A rematch must find both its players there. */
static void hear_start(struct world *world, const struct actor *actor)
{
    const struct match *match = match_find(world->rig->server, code_of(actor));

    if (!match || !match->record.rematch_of || ledger_match(world->ledger, code_of(actor))->started)
        return;
    assert_true(match->places[0].connection && match->places[1].connection);
    world->rematches++;
}

/* Only a match that never started may vanish. */
static void hear_refusal(struct world *world, struct actor *actor, const json_t *error)
{
    if (message_says_retry(error))
        return;
    if (!actor->place) {
        assert_false(actor->lost && still_has_place(world, actor->lost));
        forget_wish(actor);
    } else if (message_is_error(error, ERROR_NOT_FOUND) ||
               message_is_error(error, ERROR_UNAUTHORIZED)) {
        if (message_is_error(error, ERROR_NOT_FOUND))
            assert_int_equal(json_int(world->matches, code_of(actor), -1), -1);
        if (message_is(actor->place, "seated"))
            assert_false(still_has_place(world, actor->place));
        json_replace(&actor->place, NULL);
    }
}

static void hear(struct world *world, struct actor *actor, json_t *message)
{
    if (message_is(message, "seated") || message_is(message, "watching")) {
        hear_place(world, actor, message);
    } else if (message_is(message, "left")) {
        json_replace(&actor->place, NULL);
    } else if (message_is(message, "start")) {
        hear_start(world, actor);
    } else if (!strncmp(json_text(message, "type"), "draw_", 5)) {
        actor->offered_by =
            message_is(message, "draw_offered") ? json_int(message, "seat", 0) : NO_SEAT;
    } else if (message_is(message, "state")) {
        hear_state(world, actor, message);
    } else if (message_is(message, "over") && !json_object_get(world->endings, code_of(actor))) {
        json_object_set(world->endings, code_of(actor), message);
    } else if (message_is(message, "error")) {
        hear_refusal(world, actor, message);
    }
    if (actor->place)
        ledger_hear(world->ledger, code_of(actor), seat_of(actor), message);
    if (message_is(message, "start") || message_is(message, "state") || message_is(message, "over"))
        assert_as_told_before(world, actor, message);
    if (message_is(message, "over")) {
        assert_true(json_equal(json_object_get(world->endings, code_of(actor)), message));
        json_replace(&actor->last_seat,
                     seat_of(actor) == NO_SEAT ? NULL : json_incref(actor->place));
        json_replace(&actor->place, NULL);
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

/* Whoever enters is told of the draw that those who stayed know to be on offer. */
static void compare_offers(struct world *world, bool newcomers)
{
    for (struct actor *actor = world->actors; actor < world->actors + ACTORS; actor++) {
        if (!is_connected(actor) || !actor->place || actor->just_entered != newcomers)
            continue;
        struct ledger_match *match = ledger_match(world->ledger, code_of(actor));
        if (!newcomers) {
            match->offered_by = actor->offered_by;
            match->offer_ply = match->ply + 1;
        } else if (match->offer_ply == match->ply + 1) {
            assert_int_equal(actor->offered_by, match->offered_by);
            world->offers_kept += actor->offered_by != NO_SEAT;
        }
    }
}

static void hang_up(struct world *world, struct actor *actor, int64_t when)
{
    if (seat_of(actor) != NO_SEAT)
        ledger_note_away(world->ledger, code_of(actor), seat_of(actor), when);
    if (is_connected(actor))
        connection_drop(actor->client->connection);
    actor->client = NULL;
}

static void listen_to_all(struct world *world)
{
    struct actor *actor, *end = world->actors + ACTORS;

    for (actor = world->actors; actor < end; actor++) {
        actor->saw_new_ply = actor->just_entered = actor->loses_answer = false;
        for (json_t *message; actor->client && (message = client_next(actor->client));)
            hear(world, actor, message);
        if (actor->saw_new_ply && actor->place)
            assert_on_disk(world, code_of(actor));
    }
    compare_offers(world, false);
    compare_offers(world, true);
    while (result_count > 0)
        ledger_check_result(world->ledger, &results[--result_count]);
    for (actor = world->actors; actor < end; actor++) {
        if (actor->client && !is_connected(actor)) /* by a restart, or a catch-up that failed */
            hang_up(world, actor, world->ledger->since);
        else if (actor->loses_answer)
            hang_up(world, actor, world->ledger->now);
        if (actor->loses_answer)
            json_replace(&actor->place, NULL);
    }
}

static void come_back(struct world *world, struct actor *actor)
{
    actor->client = rig_arrive(world->rig, HOME);
    client_queue(actor->client, "{'type':'hello','protocol':1,'name':'actor'}");
    json_replace(&actor->to_answer, NULL);
    if (!actor->place)
        return;
    client_queue(actor->client, "{'type':'%s','match':'%s','token':'%s'}",
                 message_is(actor->place, "seated") ? "resume" : "watch", code_of(actor),
                 json_text(actor->place, "token"));
    world->resumes++;
}

static char *fields_of_seat(const char *type, const json_t *seated)
{
    return xformat("'type':'%s','match':'%s','token':'%s'", type, json_text(seated, "match"),
                   json_text(seated, "token"));
}

static char *fields_of_wish(struct world *world, const struct actor *actor)
{
    bool lasers = rng_below(&world->rng, 3) == 0;

    if (actor->last_seat && rng_below(&world->rng, 2) == 0)
        return fields_of_seat("rematch", actor->last_seat);
    for (const struct actor *other = world->actors; other < world->actors + ACTORS; other++)
        if (other->place && !is_connected(other) &&
            !ledger_match(world->ledger, code_of(other))->started && rng_below(&world->rng, 2) == 0)
            return xformat("'type':'join','match':'%s'", code_of(other));
    return xformat("'type':'join','game':'%s','settings':{'move_seconds':%d,'max_moves':14%s}",
                   lasers ? "laserwars" : "blindsearch",
                   rng_below(&world->rng, 2) * world->ledger->move_ms / 1000,
                   lasers ? ",'size':7,'mirrors':4,'bomb_percent':40" : "");
}

static void look_for_a_match(struct world *world, struct actor *actor)
{
    const struct actor *other = &world->actors[rng_below(&world->rng, ACTORS)];
    int roll = actor->wish ? -1 : rng_below(&world->rng, 8);
    char *fields = NULL;

    if (roll == 0 && other->place) {
        client_queue(actor->client, "{'type':'watch','match':'%s'}", code_of(other));
    } else if (roll == 1 && actor->last_seat) {
        client_queue(actor->client, "{%s}",
                     fields = fields_of_seat("decline_rematch", actor->last_seat));
    } else {
        if (!actor->wish)
            actor->wish = xformat("{%s,'once':'%032d'}", fields = fields_of_wish(world, actor),
                                  world->wishes++);
        client_queue(actor->client, "%s", actor->wish);
    }
    free(fields);
}

static void play(struct world *world, struct actor *actor, int roll)
{
    static const char *const asides[] = {"'offer_draw'",
                                         "'offer_draw'",
                                         "'offer_draw'",
                                         "'withdraw_draw'",
                                         "'answer_draw','accept':false",
                                         "'chat','text':'hm'"};
    struct ledger_match *match = ledger_match(world->ledger, code_of(actor));
    struct ledger_seat *seat = &match->seats[seat_of(actor)];
    const json_t *legal = json_object_get(actor->to_answer, "legal");

    if (roll < 6) {
        seat->resigned |= match->started != 0;
        client_queue(actor->client, "{'type':'%s'}", match->started ? "resign" : "leave");
    } else if (roll < 8) {
        actor->idle_until = world->ledger->now + 70000;
    } else if (roll < 14) {
        client_queue(actor->client, "{'type':%s}", asides[roll - 8]);
    } else if (roll < 30 && actor->offered_by == 1 - seat_of(actor)) {
        client_queue(actor->client, "{'type':'answer_draw','accept':true}");
    } else if (legal) {
        client_queue(actor->client, "{'type':'act','ply':%d,'action':'%s'}",
                     json_int(actor->to_answer, "ply", 0),
                     json_string_value(json_array_get(legal, roll % json_array_size(legal))));
    } else if (roll < 40) {
        seat->claimed_at = world->ledger->now;
        client_queue(actor->client, "{'type':'claim'}");
    }
}

static void take_a_turn(struct world *world, struct actor *actor)
{
    int roll = rng_below(&world->rng, 100);

    if (actor->idle_until > world->ledger->now)
        return;
    if (!is_connected(actor)) {
        if (roll < 25)
            come_back(world, actor);
    } else if (roll < 4) {
        hang_up(world, actor, world->ledger->now);
        actor->idle_until = world->ledger->now + (roll == 0 ? 100000 : 0);
    } else if (!actor->place) {
        look_for_a_match(world, actor);
    } else if (seat_of(actor) != NO_SEAT) {
        play(world, actor, roll);
    }
}

static void restart(struct world *world)
{
    rig_start(world->rig);
    world->rig->server->on_match_end = note_result;
    ledger_restart(world->ledger);
}

/* In slices, so that the ledger knows closely enough when each message was sent. */
static void pass_time(struct world *world, int ms, int charged_ms)
{
    for (; ms > 0; ms -= SLICE_MS, charged_ms = 0) {
        int slice = ms < SLICE_MS ? ms : SLICE_MS;
        world->ledger->since = world->ledger->now;
        world->ledger->now += slice + charged_ms;
        rig_pass_time(world->rig, slice);
        rig_fail_store(0, 0);
        listen_to_all(world);
    }
}

static void step(struct world *world)
{
    int roll = rng_below(&world->rng, 200), first = rng_below(&world->rng, ACTORS);
    bool pauses = roll % 40 == 2;

    if (roll == 0)
        restart(world);
    for (int i = 0; i < 4; i++)
        take_a_turn(world, &world->actors[(first + 5 * i) % ACTORS]);
    if (roll >= 190)
        rig_fail_store(rng_below(&world->rng, 8), 1 + rng_below(&world->rng, 3));
    if (pauses)
        rig_pause(1000 + rng_below(&world->rng, 200000));
    pass_time(world, roll % 50 == 1 ? 25000 : 300, pauses ? PAUSE_CHARGED_MS : 0);
}

static struct world simulate(uint64_t seed, int steps)
{
    struct world world = {rig_new(), rng_seeded(seed), .told = json_object(), json_object(),
                          json_object()};
    const char *code;
    json_t *ply;

    print_message("seed %llu\n", (unsigned long long)seed);
    rig_seed(rng_next(&world.rng));
    world.ledger = xcalloc(1, sizeof *world.ledger);
    world.ledger->now = 1;
    world.ledger->move_ms = 20000;
    world.ledger->grace_ms = 1000 * (world.rig->config.grace_seconds = 90);
    world.ledger->numbers = json_object();
    world.ledger->causes = json_object();
    world.rig->config.max_wait_seconds = 50;
    restart(&world);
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
        json_decref(world->actors[i].place);
        json_decref(world->actors[i].to_answer);
        json_decref(world->actors[i].last_seat);
        forget_wish(&world->actors[i]);
    }
    json_decref(world->told);
    json_decref(world->matches);
    json_decref(world->endings);
    json_decref(world->ledger->causes);
    json_decref(world->ledger->numbers);
    free(world->ledger);
    rig_free(world->rig);
}

TEST(nothing_told_is_lost_nothing_hidden_is_sent_and_no_loss_is_a_surprise)
{
    static const char *const causes[] = {"resigned", "abandoned",  "claimed", "stalled",
                                         "timeout",  "move_limit", "agreed",  "unseen"};
    const char *seed = getenv("HIGHWAVE_SEED");
    struct world world = simulate(seed ? strtoull(seed, NULL, 10) : 2027, STEPS);

    print_message("%d resumes, %d repeats, %d rematches, %d offers kept\n", world.resumes,
                  world.repeats, world.rematches, world.offers_kept);
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        print_message("%s: %d\n", causes[i], json_int(world.ledger->causes, causes[i], 0));
        assert_true(seed || json_int(world.ledger->causes, causes[i], 0) > 2);
    }
    assert_true(seed || (world.resumes > 100 && world.repeats > 20 && world.rematches > 5 &&
                         world.offers_kept > 5));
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

RUN_TESTS(cmocka_unit_test(nothing_told_is_lost_nothing_hidden_is_sent_and_no_loss_is_a_surprise),
          cmocka_unit_test(a_run_follows_from_its_seed))
