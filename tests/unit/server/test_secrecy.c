/* Twins: two matches that differ only in what is hidden must give a viewer the same bytes. Every
 * game that has secrets is played. */
#include "tests/unit/server/rig.h"

#include "common/memory.h"
#include "common/text.h"

enum { TWINS = 2, ROUNDS = 12, MOVES = 24, PROBES = 25 };

/* What is secret is stated here, and not taken from the views, which are under test. */
static const struct secrets {
    const char *game;
    const char *key; /* of the setup's list that has each seat's secret */
    const char *question;
} all_secrets[] = {
    {"blindsearch", "fleets", "{'ask':'sonar','seat':1}"},
    {"digits", "digits", "{}"},
};

/* Seat 1's secret differs between the two, and so does seat 0's where a watcher is compared. */
struct twin {
    struct rig *rig;
    struct match *match;
    struct client *seats[SEATS], *viewer;
};

static const struct secrets *secrets_of(const struct game *game)
{
    size_t i = 0;

    while (i < COUNT_OF(all_secrets) - 1 && !text_equal(all_secrets[i].game, game->name))
        i++;
    if (!text_equal(all_secrets[i].game, game->name))
        fail_msg("%s has secrets: add it to all_secrets", game->name);
    return &all_secrets[i];
}

static struct client *enter(struct rig *rig, int seat)
{
    struct client *client = rig_guest(rig, HOME);

    if (seat == NO_SEAT)
        client_say(client, "{'type':'watch','match':'TWINS1'}");
    else
        client_say(client, "{'type':'resume','match':'TWINS1','token':'token-%d'}", seat);
    return client;
}

static struct twin begin(const struct game *game, const json_t *settings, const json_t *setup,
                         int viewer)
{
    struct twin twin = {rig_new()};
    struct match_record record = {.id = 1,
                                  .code = "TWINS1",
                                  .game = game,
                                  .rules_version = game->rules_version,
                                  .status = MATCH_RUNNING,
                                  .seats = {{{"token-0"}, {"a"}}, {{"token-1"}, {"b"}}},
                                  .settings = json_dumps(settings, 0),
                                  .setup = json_dumps(setup, 0)};

    rig_start(twin.rig);
    assert_true(store_save_match(twin.rig->server->store, &record));
    record_clear(&record);
    rig_start(twin.rig);
    twin.match = allocated(match_find(twin.rig->server, "TWINS1"));
    for (int seat = 0; seat < SEATS; seat++)
        twin.seats[seat] = enter(twin.rig, seat);
    twin.viewer = viewer == NO_SEAT ? enter(twin.rig, NO_SEAT) : twin.seats[viewer];
    return twin;
}

static void begin_twins(struct twin *twins, const struct game *game, int viewer, struct rng *rng)
{
    json_auto_t *given = json_of("{'move_seconds':9,'max_moves':99}");
    json_auto_t *settings = settings_complete(game, given, NULL);
    json_auto_t *setup = game->roll_setup(settings, rng, NULL);
    json_t *hidden = json_object_get(setup, secrets_of(game)->key);

    twins[0] = begin(game, settings, setup, viewer);
    for (int seat = 0; seat < SEATS; seat++) {
        for (bool done = seat == viewer; !done;) {
            json_auto_t *other = game->roll_setup(settings, rng, NULL);
            json_t *secret = json_array_get(json_object_get(other, secrets_of(game)->key), seat);
            done = !json_equal(secret, json_array_get(hidden, seat));
            assert_int_equal(json_array_set(hidden, seat, secret), 0);
        }
    }
    twins[1] = begin(game, settings, setup, viewer);
}

static void assert_same_bytes(struct client *a, struct client *b)
{
    size_t length = evbuffer_get_length(a->received);

    assert_true(length > 0);
    assert_int_equal(evbuffer_get_length(b->received), length);
    assert_memory_equal(evbuffer_pullup(a->received, -1), evbuffer_pullup(b->received, -1), length);
}

static struct action any_action(const struct twin *twin, int seat, struct rng *rng)
{
    const struct referee *referee = twin->match->referee;
    struct action legal[LEGAL_MAX];

    return legal[rng_below(rng, referee->game->legal(referee->state, seat, legal))];
}

/* The events of the action, or NULL if it is refused. `ends` is set if it would end the match. */
static json_t *try_action(const struct twin *twin, const char *action, bool *ends)
{
    struct referee *copy = referee_copy(twin->match->referee);
    json_t *events = json_array();
    struct action exact;

    if (!copy->game->act(copy->state, referee_turn(copy), action, &exact, events, NULL))
        json_replace(&events, NULL);
    *ends |= copy->game->result(copy->state) != RESULT_NONE;
    free(copy);
    return events;
}

/* A move for each twin that everybody is told the same about; the same move, if `alike`. */
static bool find_moves(const struct twin *twins, bool alike, struct rng *rng,
                       struct action found[TWINS])
{
    int seat = match_turn(twins[0].match);

    for (int tries = 0; tries < 5000; tries++) {
        bool ends = false;
        found[0] = any_action(&twins[0], seat, rng);
        found[1] = alike ? found[0] : any_action(&twins[1], seat, rng);
        json_auto_t *first = try_action(&twins[0], found[0].text, &ends);
        json_auto_t *second = try_action(&twins[1], found[1].text, &ends);
        if (!ends && json_equal(first, second))
            return true;
    }
    return false;
}

/* Everything that a viewer can ask. Its refused moves are taken from those that the other seat
 * could make in either twin, since they touch what is hidden. */
static void probe(const struct twin *twins, bool is_to_move, struct rng *rng)
{
    const char *question = secrets_of(twins[0].match->record.game)->question;
    struct action refused[PROBES];
    int count = 0;

    for (int i = 0; i < PROBES; i++) {
        bool ends = false;
        refused[count] = any_action(&twins[i % TWINS], 1, rng);
        json_auto_t *events = try_action(&twins[0], refused[count].text, &ends);
        count += !is_to_move || !events;
    }
    for (const struct twin *twin = twins; twin < twins + TWINS; twin++) {
        size_t before = evbuffer_get_length(twin->seats[1]->received);
        for (int i = 0; i < count; i++)
            client_say(twin->viewer, "{'type':'act','action':'%s'}", refused[i].text);
        client_say(twin->viewer, "{'type':'query','question':%s}", question);
        client_say(twin->viewer, "{'type':'query','match':'TWINS1','ply':0,'question':%s}",
                   question);
        client_say(twin->viewer, "{'type':'list_matches','status':'running'}");
        assert_int_equal(evbuffer_get_length(twin->seats[1]->received), before);
    }
}

static int play_twins(const struct game *game, int viewer, struct rng *rng)
{
    struct twin twins[TWINS];
    struct action moves[TWINS];
    int ply = 0;

    begin_twins(twins, game, viewer, rng);
    for (; ply < MOVES && find_moves(twins, ply % SEATS == viewer, rng, moves); ply++) {
        probe(twins, ply % SEATS == viewer, rng);
        for (int i = 0; i < TWINS; i++) {
            rig_seed(ply); /* the same dice for both */
            client_say(twins[i].seats[ply % SEATS], "{'type':'act','action':'%s'}", moves[i].text);
            assert_int_equal(twins[i].match->referee->ply, ply + 1);
        }
    }
    assert_same_bytes(twins[0].viewer, twins[1].viewer);
    assert_same_bytes(enter(twins[0].rig, viewer), enter(twins[1].rig, viewer));
    for (int i = 0; i < TWINS; i++)
        rig_free(twins[i].rig);
    return ply;
}

static void assert_twins_agree(int viewer)
{
    for (const struct game *const *game = games; *game; game++) {
        struct rng rng = rng_seeded(5);
        int moves = 0;
        if (!(*game)->has_secrets)
            continue;
        for (int round = 0; round < ROUNDS; round++)
            moves += play_twins(*game, viewer, &rng);
        assert_true(moves > ROUNDS * MOVES / 2);
    }
}

TEST(a_seat_cannot_tell_the_other_seats_secrets_apart)
{
    assert_twins_agree(0);
}

TEST(a_watcher_cannot_tell_either_seats_secrets_apart)
{
    assert_twins_agree(NO_SEAT);
}

RUN_TESTS(cmocka_unit_test(a_seat_cannot_tell_the_other_seats_secrets_apart),
          cmocka_unit_test(a_watcher_cannot_tell_either_seats_secrets_apart))
