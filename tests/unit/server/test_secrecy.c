/* Twins: two matches that differ only in what is hidden must give a viewer the same bytes. */
#include "tests/unit/server/rig.h"

#include "common/games/blindsearch/wire.h"
#include "common/memory.h"

enum { TWINS = 2, ROUNDS = 12, MOVES = 24 };

/* Seat 1's fleet differs between the two, and so does seat 0's where only a watcher is compared. */
struct twin {
    struct rig *rig;
    struct bs_state sea;
    struct client *seats[SEATS], *watcher;
};

static struct client *enter(struct rig *rig, int seat)
{
    struct client *client = rig_guest(rig, "127.0.0.1");

    if (seat == NO_SEAT)
        client_say(client, "{'type':'watch','match':'TWINS1'}");
    else
        client_say(client, "{'type':'resume','match':'TWINS1','token':'token-%d'}", seat);
    return client;
}

static void begin(struct twin *twin)
{
    json_auto_t *setup = bs_view(&twin->sea, VIEW_LOG);
    struct match_record record = {.id = 1,
                                  .code = "TWINS1",
                                  .game = &blindsearch_game,
                                  .status = MATCH_RUNNING,
                                  .seats = {{{"token-0"}, {"a"}}, {{"token-1"}, {"b"}}},
                                  .settings = xstrdup("{\"move_seconds\":9,\"max_moves\":99}"),
                                  .setup = json_dumps(setup, 0)};

    twin->rig = rig_new();
    rig_start(twin->rig);
    assert_true(store_save_match(twin->rig->server->store, &record));
    record_clear(&record);
    rig_start(twin->rig);
    for (int seat = 0; seat < SEATS; seat++)
        twin->seats[seat] = enter(twin->rig, seat);
    twin->watcher = enter(twin->rig, NO_SEAT);
}

static void assert_same_bytes(struct client *a, struct client *b)
{
    size_t length = evbuffer_get_length(a->received);

    assert_true(length > 0);
    assert_int_equal(evbuffer_get_length(b->received), length);
    assert_memory_equal(evbuffer_pullup(a->received, -1), evbuffer_pullup(b->received, -1), length);
}

/* A move for each twin that everybody is told the same about; the same move, if `alike`. */
static bool find_moves(const struct twin *twins, int seat, bool alike, struct rng *rng,
                       struct bs_move found[TWINS])
{
    for (int tries = 0; tries < 5000; tries++) {
        struct bs_event told[TWINS];
        for (int i = 0; i < TWINS; i++) {
            struct bs_move moves[BS_MOVES_MAX];
            struct bs_state after = twins[i].sea;
            int count = bs_legal_moves(&after.fleets[seat], moves);
            found[i] = i && alike ? found[0] : moves[rng_below(rng, count)];
            told[i] = bs_play(&after, seat, found[i]);
            if (bs_result(&after) != RESULT_NONE)
                return false;
        }
        if (memcmp(&told[0], &told[1], sizeof *told) == 0)
            return true;
    }
    return false;
}

/* Everything that a viewer can ask, with every move that seat 0's rules refuse. */
static void probe(struct twin *twin, struct client *asker, int seat, bool own_fleet_is_alike)
{
    size_t before = evbuffer_get_length(twin->seats[1]->received);
    struct why why;

    for (int square = 0; own_fleet_is_alike && square < BS_SQUARES; square++) {
        struct bs_move move = {square % BS_SHIPS, square, square % 2 ? 0 : 2};
        if (seat == 1 || !bs_check_move(&twin->sea.fleets[0], move, &why))
            client_say(asker, "{'type':'act','action':'%s'}", bs_move_text(move).text);
    }
    client_say(asker, "{'type':'query','question':{'ask':'sonar','seat':1}}");
    client_say(asker, "{'type':'query','match':'TWINS1','ply':0,'question':{'ask':'sonar'}}");
    client_say(asker, "{'type':'list_matches','status':'running'}");
    assert_int_equal(evbuffer_get_length(twin->seats[1]->received), before);
}

static int play_twins(struct rng *rng, bool as_seat)
{
    struct twin twins[TWINS];
    struct bs_move moves[TWINS];
    struct client *viewers[TWINS];
    int ply = 0;

    for (int i = 0; i < TWINS; i++) {
        twins[i].sea.fleets[0] = i && as_seat ? twins[0].sea.fleets[0] : bs_random_fleet(rng);
        twins[i].sea.fleets[1] = bs_random_fleet(rng);
        begin(&twins[i]);
        viewers[i] = as_seat ? twins[i].seats[0] : twins[i].watcher;
    }
    for (; ply < MOVES && find_moves(twins, ply % 2, as_seat && ply % 2 == 0, rng, moves); ply++) {
        for (int i = 0; i < TWINS; i++) {
            probe(&twins[i], viewers[i], ply % 2, as_seat);
            bs_play(&twins[i].sea, ply % 2, moves[i]);
            client_say(twins[i].seats[ply % 2], "{'type':'act','action':'%s'}",
                       bs_move_text(moves[i]).text);
        }
    }
    assert_int_equal(match_find(twins[0].rig->server, "TWINS1")->referee->ply, ply);
    assert_same_bytes(viewers[0], viewers[1]);
    assert_same_bytes(enter(twins[0].rig, as_seat ? 0 : NO_SEAT),
                      enter(twins[1].rig, as_seat ? 0 : NO_SEAT));
    for (int i = 0; i < TWINS; i++)
        rig_free(twins[i].rig);
    return ply;
}

static void assert_twins_agree(bool as_seat)
{
    struct rng rng = rng_seeded(5);
    int moves = 0;

    for (int round = 0; round < ROUNDS; round++)
        moves += play_twins(&rng, as_seat);
    assert_true(moves > ROUNDS * MOVES / 2);
}

TEST(a_seat_cannot_tell_the_enemys_fleets_apart)
{
    assert_twins_agree(true);
}

TEST(a_watcher_cannot_tell_either_fleet_apart)
{
    assert_twins_agree(false);
}

RUN_TESTS(cmocka_unit_test(a_seat_cannot_tell_the_enemys_fleets_apart),
          cmocka_unit_test(a_watcher_cannot_tell_either_fleet_apart))
