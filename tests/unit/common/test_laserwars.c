/* Grids are drawn row by row. Red is one of ^ > v <, and green one of N E S W, by where they face.
 * / and % are blue mirrors (% for the backslash), r and g a red and a green slash, * a bomb and # a
 * block. */
#include "tests/unit/unit.h"

#include "common/games/laserwars/chance.h"
#include "common/games/laserwars/wire.h"
#include "common/referee.h"

#define GRID(...) ((const char *const[]){__VA_ARGS__})

static struct lw_board drawn(int start_energy, int mirror_energy, const char *const *rows)
{
    static const char red[] = "^>v<", green[] = "NESW", marks[] = "./%rg*#";
    const uint8_t things[] = {LW_EMPTY,
                              lw_mirror(LW_BLUE, LW_SLASH),
                              lw_mirror(LW_BLUE, LW_BACKSLASH),
                              lw_mirror(0, LW_SLASH),
                              lw_mirror(1, LW_SLASH),
                              LW_BOMB,
                              LW_BLOCK};
    struct lw_board board = {.start_energy = start_energy, .mirror_energy = mirror_energy};

    lw_clear(&board, (int)strlen(rows[0]));
    for (int i = 0; i < board.size * board.size; i++) {
        int cell = lw_cell((struct square){i % board.size, i / board.size});
        char mark = rows[i / board.size][i % board.size];
        if (strchr(red, mark))
            lw_put_ship(&board, 0, cell, (int)(strchr(red, mark) - red));
        else if (strchr(green, mark))
            lw_put_ship(&board, 1, cell, (int)(strchr(green, mark) - green));
        else
            board.cells[cell] = things[strchr(marks, mark) - marks];
    }
    return board;
}

static void assert_beam(struct lw_board board, int seat, const char *expected)
{
    struct lw_beam beam = lw_beam_of(&board, seat);
    char text[256] = "";

    for (int i = 0, used = 0; lw_beam_advance(&board, &beam); i++)
        used += snprintf(text + used, sizeof text - used, i ? " %s" : "%s",
                         square_name(lw_square(beam.cell)).text);
    assert_string_equal(text, expected);
}

/* The events in brief: "blast:BOMBS/SQUARES" and "SEAT:BY". */
static void assert_play(struct lw_board *board, int seat, const char *action, const char *expected)
{
    json_auto_t *events = json_array();
    struct action exact;
    struct why why, text = {""};
    json_t *event;
    size_t i;

    assert_true(lw_act(board, seat, action, &exact, events, &why));
    json_array_foreach (events, i, event) {
        if (json_is(event, "event", "blast"))
            why_set(&text, "%s blast:%zu/%zu", text.text,
                    json_array_size(json_object_get(event, "bombs")),
                    json_array_size(json_object_get(event, "squares")));
        else
            why_set(&text, "%s %s:%s", text.text, lw_colours[json_int(event, "seat", LW_BLUE)],
                    json_text(event, "by"));
    }
    assert_string_equal(text.text + (i > 0), expected);
}

static void assert_grid(const struct lw_board *board, const char *const *rows)
{
    assert_memory_equal(board->cells, drawn(1, 0, rows).cells, LW_CELLS);
}

/* clang-format off */

TEST(a_beam_pays_for_each_square_and_stops_at_the_edge)
{
    const char *const *rows = GRID(">....",
                                   ".....",
                                   ".....",
                                   ".....",
                                   "....S");
    assert_beam(drawn(2, 0, rows), 0, "B1 C1");
    assert_beam(drawn(9, 0, rows), 0, "B1 C1 D1 E1");
    assert_beam(drawn(9, 0, rows), 1, "");
}

TEST(beams_cross_freely)
{
    struct lw_board board = drawn(9, 0, GRID("..S..",
                                             ".....",
                                             ">....",
                                             ".....",
                                             "....."));
    assert_beam(board, 0, "B3 C3 D3 E3");
    assert_beam(board, 1, "C2 C3 C4 C5");
}

TEST(mirrors_of_any_colour_turn_a_beam_on_either_side)
{
    assert_beam(drawn(20, 0, GRID(".r..%",
                                  ".....",
                                  ">g./.",
                                  "S..%/",
                                  ".....")), 0, "B3 B2 B1 C1 D1 E1 E2 E3 E4 D4 D3 E3");
    assert_beam(drawn(20, 0, GRID("/.%..",
                                  ".....",
                                  "%.^..",
                                  ".....",
                                  "....S")), 0, "C2 C1 B1 A1 A2 A3 B3 C3");
}

TEST(a_mirror_gives_energy_even_to_a_spent_beam_and_each_time)
{
    assert_beam(drawn(2, 3, GRID(">.%..",
                                 ".....",
                                 ".....",
                                 ".....",
                                 "....S")), 0, "B1 C1 C2 C3 C4");
    assert_beam(drawn(1, 1, GRID(".....",
                                 "./%..",
                                 ">//..",
                                 ".....",
                                 "....S")), 0, "B3 B2 C2 C3 B3 B4");
}

TEST(a_block_ends_a_beam_and_its_own_ship_is_unharmed)
{
    struct lw_board board = drawn(9, 0, GRID("/%...",
                                             "%^...",
                                             ".....",
                                             ".....",
                                             ".#..W"));
    assert_beam(board, 1, "D5 C5 B5");
    assert_beam(board, 0, "B1 A1 A2 B2");
    assert_play(&board, 0, "mirror E1 /", "");
    assert_int_equal(lw_result(&board), RESULT_NONE);
}

TEST(a_beam_destroys_the_other_ship_only_if_it_reaches)
{
    const char *const *rows = GRID("v...N",
                                   ".....",
                                   ".....",
                                   ".....",
                                   ".....");
    struct lw_board weak = drawn(3, 0, rows), strong = drawn(4, 0, rows);
    assert_play(&weak, 0, "rotate left", "");
    assert_play(&strong, 0, "rotate left", "green:laser");
    assert_int_equal(lw_result(&strong), RESULT_SEAT_0);
    assert_beam(strong, 0, "B1 C1 D1 E1");
}

TEST(a_blast_takes_thirteen_squares_and_blocks_shield_nothing)
{
    struct lw_board board = drawn(3, 0, GRID("///////",
                                             "///////",
                                             "///////",
                                             "^..*#//",
                                             "///////",
                                             "///////",
                                             "//////S"));
    assert_play(&board, 0, "rotate right", "blast:1/13");
    assert_grid(&board, GRID("///////",
                             "///.///",
                             "//...//",
                             ">...#./",
                             "//...//",
                             "///.///",
                             "//////S"));
}

TEST(a_chain_is_one_blast_and_stops_at_the_edge)
{
    struct lw_board board = drawn(3, 0, GRID("v..*.*.",
                                             "......*",
                                             ".......",
                                             ".....*.",
                                             ".......",
                                             ".......",
                                             "......S"));
    assert_play(&board, 0, "rotate left", "blast:3/15");
    assert_int_equal(board.cells[lw_cell((struct square){5, 3})], LW_BOMB);
}

TEST(a_blast_takes_either_ship_or_both)
{
    struct lw_board both = drawn(3, 0, GRID(".....",
                                            ".....",
                                            "^.*.N",
                                            ".....",
                                            "....."));
    struct lw_board own = drawn(3, 0, GRID("....N",
                                           ".....",
                                           "^.*..",
                                           ".....",
                                           "....."));
    struct lw_board other = drawn(3, 0, GRID(".....",
                                             ".....",
                                             "^..*N",
                                             ".....",
                                             "....."));
    assert_play(&both, 0, "rotate right", "blast:1/13 red:blast green:blast");
    assert_int_equal(lw_result(&both), RESULT_DRAW);
    assert_play(&own, 0, "rotate right", "blast:1/13 red:blast");
    assert_int_equal(lw_result(&own), RESULT_SEAT_1);
    assert_play(&other, 0, "rotate right", "blast:1/12 green:blast");
    assert_int_equal(lw_result(&other), RESULT_SEAT_0);
}

TEST(the_movers_beam_comes_first)
{
    struct lw_board red = drawn(9, 0, GRID(".....",
                                           ".....",
                                           ">.r.W",
                                           ".....",
                                           "....."));
    struct lw_board green = drawn(9, 0, GRID(".....",
                                             ".....",
                                             ">.g.W",
                                             ".....",
                                             "....."));
    assert_play(&red, 0, "remove C3", "green:laser");
    assert_play(&green, 1, "remove C3", "red:laser");
}

TEST(the_mover_loses_by_stepping_into_the_other_beam)
{
    struct lw_board board = drawn(9, 0, GRID(".....",
                                             "^....",
                                             "....W",
                                             ".....",
                                             "....."));
    assert_play(&board, 0, "move A3", "red:laser");
}

TEST(after_the_movers_blast_its_beam_is_traced_again)
{
    struct lw_board board = drawn(9, 0, GRID(".......",
                                             ".......",
                                             ".......",
                                             "^..*..W",
                                             ".......",
                                             ".......",
                                             "......."));
    board.cells[lw_cell((struct square){4, 3})] = lw_mirror(LW_BLUE, LW_SLASH);
    assert_play(&board, 0, "rotate right", "blast:1/13 green:laser");
}

TEST(after_the_other_beams_blast_the_mover_is_first_again)
{
    struct lw_board board = drawn(9, 0, GRID(".......",
                                             ".......",
                                             "....*..",
                                             ">../..W",
                                             ".......",
                                             ".......",
                                             "......."));
    assert_play(&board, 0, "mirror E4 backslash", "blast:1/13 green:laser");
}

TEST(a_step_crushes_a_mirror_or_a_bomb_without_a_blast)
{
    struct lw_board board = drawn(1, 0, GRID("^*g..",
                                             ".....",
                                             ".....",
                                             ".....",
                                             "....S"));
    assert_play(&board, 0, "move b-1", "");
    assert_play(&board, 0, "MOVE C1", "");
    assert_grid(&board, GRID("..^..",
                             ".....",
                             ".....",
                             ".....",
                             "....S"));
}

TEST(a_refusal_names_the_square_and_the_cause)
{
    static const char *const cases[][2] = {
        {"move B1", "B1 has the other ship"},
        {"move A2", "A2 has a block"},
        {"move C3", "C3 is not next to your ship"},
        {"remove B2", "B2 has a mirror that is not yours"},
        {"remove C3", "C3 has no mirror"},
        {"mirror A2 slash", "A2 is not empty"},
        {"mirror F1 slash", "F1 is off the grid"},
        {"rotate up", "'left' or 'right'"},
    };
    struct lw_board board = drawn(1, 0, GRID("^N...",
                                             "#g...",
                                             ".....",
                                             ".....",
                                             "....."));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct action exact;
        struct why why;
        assert_false(lw_act(&board, 0, cases[i][0], &exact, NULL, &why));
        assert_contains(why.text, cases[i][1]);
    }
}

TEST(things_appear_in_order_off_the_beams_while_there_is_room)
{
    const uint8_t always[LW_KINDS] = {100, 100, 100};
    struct lw_board board = drawn(9, 0, GRID(">....",
                                             "#.###",
                                             "#####",
                                             "###.#",
                                             "....W"));
    struct rng rng = rng_seeded(1);
    struct why why;
    json_auto_t *spawns = lw_roll_spawns(&board, always, &rng);
    json_auto_t *on_beam = json_of("[{'kind':'mirror','at':'B1','tilt':'slash'}]");

    assert_int_equal(json_array_size(spawns), 2);
    assert_true(json_is(json_array_get(spawns, 0), "kind", "mirror"));
    assert_true(json_is(json_array_get(spawns, 1), "kind", "bomb"));
    assert_false(lw_apply_spawns(&board, always, on_beam, &why));
    assert_false(lw_apply_spawns(&board, always, NULL, &why));
    assert_true(lw_apply_spawns(&board, always, spawns, &why));
    assert_beam(board, 0, "B1 C1 D1 E1");
    assert_beam(board, 1, "D5 C5 B5 A5");
}

/* clang-format on */

static size_t events_of_a_lost_move(const char *settings_text, bool any_bot)
{
    json_auto_t *given = json_of(settings_text);
    struct rng rng = rng_seeded(2);
    struct why why;
    struct ply ply;
    json_auto_t *settings = settings_complete(&laserwars_game, given, &why);
    json_auto_t *setup = laserwars_game.roll_setup(settings, &rng, &why);
    struct referee *referee = referee_new(&laserwars_game, settings, any_bot, setup, &why);

    assert_true(referee_play(referee, NULL, &rng, &ply, &why));
    size_t count = json_array_size(ply.events);
    ply_clear(&ply);
    assert_true(referee_play(referee, NULL, &rng, &ply, &why));
    assert_json(ply.events, "[{'event':'timeout','seat':1}]"); /* it ends the match */
    ply_clear(&ply);
    free(referee);
    return count;
}

TEST(chance_follows_a_lost_move_but_spares_bots_and_the_last_move)
{
    assert_int_equal(events_of_a_lost_move("{'max_moves':2,'bomb_percent':100}", false), 2);
    assert_int_equal(events_of_a_lost_move("{'max_moves':2,'bomb_percent':100}", true), 1);
    assert_int_equal(
        events_of_a_lost_move("{'max_moves':2,'bomb_percent':100,'spawn_with_bots':true}", true),
        2);
}

TEST(no_legal_move_wins_a_random_start)
{
    json_auto_t *given = json_of("{'size':8,'bombs':4,'blocks':3,'start_energy':5}");
    struct rng rng = rng_seeded(3);
    struct lw_move moves[LW_MOVES_MAX];
    struct lw_board board;
    struct why why;
    json_auto_t *settings = settings_complete(&laserwars_game, given, &why);

    for (int round = 0; round < 200; round++) {
        assert_true(lw_random_board(&board, settings, &rng, &why));
        struct square red = lw_square(board.ships[0].cell), green = lw_square(board.ships[1].cell);
        assert_true(red.column == 1 && green.column == 6 && red.row + green.row == 7);
        assert_in_range(red.row, 1, 6);
        for (int i = lw_legal_moves(&board, round % 2, moves); i-- > 0;) {
            struct lw_board after = board;
            assert_int_not_equal(lw_play(&after, round % 2, moves[i], NULL), round % 2);
        }
    }
}

static void assert_bad_settings(const char *text, const char *cause)
{
    json_auto_t *given = json_of(text);
    struct rng rng = rng_seeded(4);
    struct why why;
    json_auto_t *settings = settings_complete(&laserwars_game, given, &why);

    assert_true(!settings || !laserwars_game.roll_setup(settings, &rng, &why));
    assert_contains(why.text, cause);
}

#define SHIPS "'size':7,'ships':[{'at':'a1','facing':'n'},{'at':'G-4','facing':'W'}]"

TEST(bad_settings_and_grids_name_their_cause)
{
    assert_bad_settings("{'grid':{" SHIPS ",'bombs':['d4']}}",
                        "green's beam starts on the bomb at D4");
    assert_bad_settings("{'grid':{" SHIPS ",'blocks':['B2','A1']}}",
                        "blocks, entry 2: A1 already holds a ship");
    assert_bad_settings("{'grid':{" SHIPS ",'blocks':['H1']}}", "H1 is off the grid");
    assert_bad_settings("{'grid':{" SHIPS ",'mirrors':[{'at':'B2'}]}}", "mirror on B2 needs");
    assert_bad_settings("{'size':5,'mirrors':13}", "room for 12");
    assert_bad_settings("{'size':27}", "from 5 to 26");
    assert_bad_settings("{'colour':1}", "no setting 'colour'");
    assert_bad_settings("{'size':5,'mirrors':0,'start_energy':100}", "start_energy");
}

RUN_TESTS(cmocka_unit_test(a_beam_pays_for_each_square_and_stops_at_the_edge),
          cmocka_unit_test(beams_cross_freely),
          cmocka_unit_test(mirrors_of_any_colour_turn_a_beam_on_either_side),
          cmocka_unit_test(a_mirror_gives_energy_even_to_a_spent_beam_and_each_time),
          cmocka_unit_test(a_block_ends_a_beam_and_its_own_ship_is_unharmed),
          cmocka_unit_test(a_beam_destroys_the_other_ship_only_if_it_reaches),
          cmocka_unit_test(a_blast_takes_thirteen_squares_and_blocks_shield_nothing),
          cmocka_unit_test(a_chain_is_one_blast_and_stops_at_the_edge),
          cmocka_unit_test(a_blast_takes_either_ship_or_both),
          cmocka_unit_test(the_movers_beam_comes_first),
          cmocka_unit_test(the_mover_loses_by_stepping_into_the_other_beam),
          cmocka_unit_test(after_the_movers_blast_its_beam_is_traced_again),
          cmocka_unit_test(after_the_other_beams_blast_the_mover_is_first_again),
          cmocka_unit_test(a_step_crushes_a_mirror_or_a_bomb_without_a_blast),
          cmocka_unit_test(a_refusal_names_the_square_and_the_cause),
          cmocka_unit_test(things_appear_in_order_off_the_beams_while_there_is_room),
          cmocka_unit_test(chance_follows_a_lost_move_but_spares_bots_and_the_last_move),
          cmocka_unit_test(no_legal_move_wins_a_random_start),
          cmocka_unit_test(bad_settings_and_grids_name_their_cause))
