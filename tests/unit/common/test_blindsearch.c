#include "tests/unit/unit.h"

#include "common/games/blindsearch/belief.h"
#include "common/games/blindsearch/wire.h"
#include "common/memory.h"
#include "common/referee.h"

static int at(const char *name)
{
    struct square square;
    struct why why;

    assert_true(square_parse(name, BS_SIZE, &square, &why));
    return bs_index(square);
}

/* "B2 C3" as a set. */
static bs_squares set_of(const char *names)
{
    bs_squares squares = 0;

    for (; *names; names += names[2] ? 3 : 2)
        squares |= bs_bit(at((char[]){names[0], names[1], '\0'}));
    return squares;
}

static struct bs_fleet fleet_on(const char *battleship, const char *cruiser, const char *destroyer)
{
    return (struct bs_fleet){{at(battleship), at(cruiser), at(destroyer)}, {6, 5, 4}};
}

static void assert_event(struct bs_state *sea, int seat, const char *action, const char *expected)
{
    json_auto_t *events = json_array();
    struct action exact;
    struct why why;

    assert_true(blindsearch_game.act(sea, seat, action, &exact, events, &why));
    assert_int_equal(json_array_size(events), 1);
    assert_json(json_array_get(events, 0), expected);
}

static void assert_refused(struct bs_state *sea, const char *action, const char *cause)
{
    json_auto_t *events = json_array();
    struct action exact;
    struct why why;

    assert_false(blindsearch_game.act(sea, 0, action, &exact, events, &why));
    assert_contains(why.text, cause);
}

/* Where the events so far allow one of seat 1's ships, or with BS_SHIPS any of them. */
static bs_squares possible(const char *events_text, int ship)
{
    json_auto_t *events = json_of(events_text);
    struct bs_belief belief;
    bs_squares squares = 0;

    bs_belief_start(&belief);
    bs_belief_follow(&belief, 1, events);
    struct bs_sonar sonar = bs_belief_sonar(&belief);
    for (int square = 0; square < BS_SQUARES; square++)
        if (ship == BS_SHIPS ? sonar.any[square] : sonar.ship[ship][square])
            squares |= bs_bit(square);
    return squares;
}

TEST(a_ship_on_c3_sails_to_eight_squares_and_fires_at_nine)
{
    const struct bs_fleet fleet = fleet_on("A1", "E5", "C3");
    struct bs_move moves[BS_MOVES_MAX];
    bs_squares reach[2] = {0};

    for (int i = bs_legal_moves(&fleet, moves); i-- > 0;)
        if (moves[i].ship == BS_DESTROYER)
            reach[moves[i].power] |= bs_bit(moves[i].square);
    assert_int_equal(reach[0], set_of("B2 B3 B4 C2 C4 D2 D3 D4"));
    assert_int_equal(reach[1], set_of("B2 B3 B4 C2 C3 C4 D2 D3 D4"));
}

TEST(a_move_tells_the_ship_and_the_direction)
{
    struct bs_state sea = {{fleet_on("E1", "E2", "E3"), fleet_on("E5", "A3", "D5")}};
    const char *event = "{'event':'move','seat':1,'ship':'cruiser','direction':'NE'}";
    char *events = xformat("[%s]", event);

    assert_event(&sea, 1, "move cruiser B2", event);
    assert_int_equal(possible(events, BS_CRUISER),
                     set_of("B1 C1 D1 E1 B2 C2 D2 E2 B3 C3 D3 E3 B4 C4 D4 E4"));
    free(events);
}

TEST(a_shot_of_power_two_puts_a_big_ship_near_it)
{
    static struct bs_fleet fleets[BS_FLEETS_MAX];
    struct bs_belief belief;

    bs_belief_start(&belief);
    bs_belief_own_move(&belief, (struct bs_event){.power = 2, .square = at("C2")});
    int count = bs_belief_list(&belief, fleets);
    assert_int_equal(count, 13800 - 16 * 15 * 23);
    while (count-- > 0)
        assert_true(bs_around(at("C2")) & (bs_bit(fleets[count].at[BS_BATTLESHIP]) |
                                           bs_bit(fleets[count].at[BS_CRUISER])));
}

TEST(waves_clear_squares)
{
    const bs_squares sea = bs_bit(BS_SQUARES) - 1;

    assert_int_equal(
        possible("[{'event':'fire','seat':0,'at':'D3','power':1,'result':'no_wave'}]", BS_SHIPS),
        sea & ~set_of("C2 C3 C4 D2 D3 D4 E2 E3 E4"));
    assert_int_equal(
        possible("[{'event':'fire','seat':0,'at':'D3','power':1,'result':'high_wave'}]", BS_SHIPS),
        sea & ~set_of("D3"));
}

TEST(a_cruiser_sinks_a_destroyer_in_two_shots_and_the_wreck_is_gone)
{
    struct bs_state sea = {{fleet_on("A5", "B2", "B5"), fleet_on("E5", "E4", "A1")}};

    assert_event(&sea, 0, "fire cruiser A1 2",
                 "{'event':'fire','seat':0,'at':'A1','power':2,'result':'hit','damage':2}");
    assert_event(&sea, 0, " FIRE  Cruiser a-1 2",
                 "{'event':'fire','seat':0,'at':'A1','power':2,'result':'destroyed',"
                 "'sunk':'destroyer'}");
    assert_event(&sea, 0, "fire cruiser A1 1",
                 "{'event':'fire','seat':0,'at':'A1','power':1,'result':'no_wave'}");
}

TEST(enemies_share_a_square_unawares_and_own_ships_make_no_waves)
{
    struct bs_state sea = {{fleet_on("A1", "B1", "D4"), fleet_on("E5", "E4", "E3")}};

    assert_event(&sea, 0, "fire battleship B1 3",
                 "{'event':'fire','seat':0,'at':'B1','power':3,'result':'no_wave'}");
    assert_event(&sea, 0, "move destroyer E5",
                 "{'event':'move','seat':0,'ship':'destroyer','direction':'SE'}");
}

TEST(a_refusal_names_its_cause)
{
    struct bs_state sea = {{fleet_on("A1", "B1", "D4"), fleet_on("E5", "E4", "E3")}};

    assert_refused(&sea, "move cruiser E5", "the cruiser on B1 cannot reach E5");
    assert_refused(&sea, "move cruiser A1", "another of your ships is on A1");
    assert_refused(&sea, "move cruiser B1", "on B1 already");
    assert_refused(&sea, "fire cruiser B1 3", "power is at most 2");
    assert_refused(&sea, "fire cruiser B1 0", "from 1 to 2");
    assert_refused(&sea, "move cruiser F1", "F1 is off the grid");
    assert_refused(&sea, "move yacht B2", "'yacht' is not a ship");
    assert_refused(&sea, "pass", "move SHIP SQUARE");
    sea.fleets[0].life[BS_DESTROYER] = 0;
    assert_refused(&sea, "move destroyer D3", "destroyed");
}

/* Could seat 1, with this fleet, have been party to the report? If so the fleet moves on. */
static bool fleet_fits(struct bs_fleet *fleet, int mover, struct bs_event report)
{
    struct bs_move moves[BS_MOVES_MAX];

    if (mover == 0) {
        struct bs_event told =
            report.power ? bs_fire_at(fleet, report.square, report.power) : report;
        return memcmp(&told, &report, sizeof told) == 0;
    }
    for (int i = bs_legal_moves(fleet, moves); i-- > 0;) {
        if (moves[i].power != report.power)
            continue;
        if (report.power && moves[i].square == report.square)
            return true;
        struct bs_state sea = {{*fleet}};
        if (!report.power && moves[i].ship == report.ship &&
            bs_play(&sea, 0, moves[i]).direction == report.direction) {
            *fleet = sea.fleets[0];
            return true;
        }
    }
    return false;
}

static int compare_fleets(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct bs_fleet));
}

/* Half the time a shot at a ship, so that hits and sinkings come up. */
static struct bs_move lively_move(const struct bs_state *sea, int seat, struct rng *rng)
{
    struct bs_move moves[BS_MOVES_MAX];
    int count = bs_legal_moves(&sea->fleets[seat], moves), first = rng_below(rng, count);

    for (int i = rng_below(rng, 2) ? 0 : count; i < count; i++) {
        struct bs_move move = moves[(first + i) % count];
        if (move.power && (bs_occupied(&sea->fleets[1 - seat]) & bs_bit(move.square)))
            return move;
    }
    return moves[first];
}

TEST(the_deduction_agrees_with_trying_every_fleet)
{
    static struct bs_fleet tried[BS_FLEETS_MAX], deduced[BS_FLEETS_MAX];
    struct rng rng = rng_seeded(7);
    int sinkings = 0;

    for (int match = 0; match < 40; match++) {
        struct bs_state sea = {{bs_random_fleet(&rng), bs_random_fleet(&rng)}};
        struct bs_belief belief;
        bs_belief_start(&belief);
        int count = bs_belief_list(&belief, tried);
        assert_int_equal(count, 13800);
        for (int ply = 0; ply < 80 && bs_result(&sea) == RESULT_NONE; ply++) {
            struct bs_event report = bs_play(&sea, ply % 2, lively_move(&sea, ply % 2, &rng));
            int kept = 0;
            for (int i = 0; i < count; i++)
                if (fleet_fits(&tried[i], ply % 2, report))
                    tried[kept++] = tried[i];
            count = kept;
            (ply % 2 ? bs_belief_own_move : bs_belief_enemy_move)(&belief, report);
            sinkings += report.outcome == BS_DESTROYED;
            assert_int_equal(bs_belief_list(&belief, deduced), count);
            qsort(tried, count, sizeof *tried, compare_fleets);
            qsort(deduced, count, sizeof *deduced, compare_fleets);
            assert_memory_equal(tried, deduced, count * sizeof *tried);
        }
    }
    assert_true(sinkings > 40);
}

static enum result result_of_two_moves(bool life_wins, const char *first, const char *second)
{
    const struct bs_state sea = {{fleet_on("A1", "A2", "A3"), fleet_on("B1", "B2", "B3")}};
    json_auto_t *settings = json_pack("{si sb}", "max_moves", 2, "life_wins", life_wins);
    json_auto_t *setup = bs_view(&sea, VIEW_LOG);
    struct referee *referee = referee_new(&blindsearch_game, settings, false, setup, NULL);
    struct ply ply;

    for (int seat = 0; seat < SEATS; seat++) {
        assert_true(referee_replay(referee, seat ? second : first, NULL, &ply, NULL));
        ply_clear(&ply);
    }
    assert_string_equal(referee->reason, "move_limit");
    enum result result = referee->result;
    free(referee);
    return result;
}

TEST(more_life_wins_at_the_move_limit_only_with_its_switch)
{
    const char *light = "fire cruiser B2 1", *heavy = "fire cruiser B2 2";

    assert_int_equal(result_of_two_moves(false, heavy, "fire cruiser A1 1"), RESULT_DRAW);
    assert_int_equal(result_of_two_moves(true, heavy, "fire cruiser A1 1"), RESULT_SEAT_0);
    assert_int_equal(result_of_two_moves(true, light, "fire cruiser A1 2"), RESULT_SEAT_1);
    assert_int_equal(result_of_two_moves(true, light, "fire cruiser A1 1"), RESULT_DRAW);
}

RUN_TESTS(cmocka_unit_test(a_ship_on_c3_sails_to_eight_squares_and_fires_at_nine),
          cmocka_unit_test(a_move_tells_the_ship_and_the_direction),
          cmocka_unit_test(a_shot_of_power_two_puts_a_big_ship_near_it),
          cmocka_unit_test(waves_clear_squares),
          cmocka_unit_test(a_cruiser_sinks_a_destroyer_in_two_shots_and_the_wreck_is_gone),
          cmocka_unit_test(enemies_share_a_square_unawares_and_own_ships_make_no_waves),
          cmocka_unit_test(a_refusal_names_its_cause),
          cmocka_unit_test(the_deduction_agrees_with_trying_every_fleet),
          cmocka_unit_test(more_life_wins_at_the_move_limit_only_with_its_switch))
