/* Whatever is said of a move must be true by brute force. Seeded matches give the positions, and
 * any two legal moves stand for the best one and the one played. */
#include "tests/unit/unit.h"

#include "common/games/blindsearch/wire.h"
#include "common/games/laserwars/wire.h"
#include "common/memory.h"
#include "tests/unit/bot/blindsearch_brute.h"
#include "tests/unit/bot/bout.h"
#include "tests/unit/bot/laserwars_brute.h"

static json_t *claims_seen;

static bool confirm(const char *phrase, const char *words, bool truth)
{
    if (!truth)
        fail_msg("'%s' is not true", phrase);
    json_object_set_new(claims_seen, words, json_true());
    return true;
}

/* Has the phrase these words? If so, it checks their claim. */
#define CLAIM(words, truth) (strstr(phrase, words) && confirm(phrase, words, truth))

/* For the seat, as brute_value() gives it, within plies that begin with this move. */
static int value_of(struct lw_board board, int seat, struct lw_move move, int plies, int enough)
{
    int result = lw_play(&board, seat, move, NULL);

    if (result != RESULT_NONE)
        return (result == seat) - (result == 1 - seat);
    return -brute_value(&board, 1 - seat, plies - 1, enough);
}

#define WINS(move, plies) (value_of(*board, seat, move, plies, 0) > 0)
#define LOSES(move, plies) (value_of(*board, seat, move, plies, 1) < 0)

static void check_laserwars_reason(const char *phrase, const struct lw_board *board, int seat,
                                   struct lw_move best)
{
    struct lw_board after = *board;
    enum result result = lw_play(&after, seat, best, NULL);
    bool threatened = brute_value(board, 1 - seat, 1, 1) > 0;
    bool safe = result == RESULT_NONE && !LOSES(best, 2);

    bool checked =
        CLAIM("wins in one", WINS(best, 1)) || CLAIM("wins in two", WINS(best, 3)) ||
        CLAIM("wins in three", WINS(best, 5)) ||
        CLAIM("no move saves", brute_value(board, seat, 2, 0) < 0) ||
        CLAIM("leaves your ship open", LOSES(best, 2)) ||
        CLAIM("in a draw", result == RESULT_DRAW) ||
        CLAIM("one of your own", safe && threatened && brute_value(&after, seat, 1, 1) > 0) ||
        CLAIM("stops the threat", safe && threatened) ||
        CLAIM("threatens to win", brute_value(&after, seat, 1, 1) > 0) ||
        CLAIM("beam nearer", lw_miss_distance(&after, seat) < lw_miss_distance(board, seat)) ||
        CLAIM("beam further",
              lw_miss_distance(&after, 1 - seat) > lw_miss_distance(board, 1 - seat)) ||
        CLAIM("safe for now", safe);
    if (!checked)
        fail_msg("'%s' has no check", phrase);
}

static void check_laserwars_mistake(const char *phrase, const struct lw_board *board, int seat,
                                    struct lw_move best, struct lw_move played)
{
    bool checked = CLAIM("destroyed your own", LOSES(played, 1) && !LOSES(best, 1)) ||
                   CLAIM("left your ship open", LOSES(played, 2) && !LOSES(best, 2)) ||
                   CLAIM("missed a win in one", WINS(best, 1) && !WINS(played, 1)) ||
                   CLAIM("missed a win in two", WINS(best, 3) && !WINS(played, 3)) ||
                   CLAIM("missed a win in three", WINS(best, 5) && !WINS(played, 5)) ||
                   CLAIM("other side win in two", LOSES(played, 4) && !LOSES(best, 4));
    if (!checked)
        assert_string_equal(phrase, "");
    assert_true(checked || !LOSES(played, 2) || LOSES(best, 2));
}

static void check_laserwars(struct bout *bout, int seat)
{
    const struct transcript *stream = &bout->streams[seat];
    struct lw_move moves[LW_MOVES_MAX];
    struct lw_board board;

    assert_true(
        lw_board_read(json_object_get(stream->newest, "view"), stream->settings, &board, NULL));
    int count = lw_forcing_moves(&board, seat, moves);
    struct lw_move next = moves[0];
    for (int i = 0; i < count; i++) {
        struct lw_move played = moves[rng_below(&bout->rng, count)];
        struct remarks said =
            strategy_of(&laserwars_game)
                ->explain(stream, lw_move_text(moves[i]).text, lw_move_text(played).text);
        check_laserwars_reason(said.reason.text, &board, seat, moves[i]);
        check_laserwars_mistake(said.mistake.text, &board, seat, moves[i], played);
        next = value_of(board, seat, played, 2, 1) == 0 ? played : next;
    }
    bout_move(bout, lw_move_text(next).text);
}

TEST(what_is_said_of_a_laserwars_move_is_true)
{
    claims_seen = json_object();
    for (int seed = 0; seed < 100; seed++) {
        struct bout bout;
        bout_begin(&bout, &laserwars_game,
                   seed % 2 ? "{'size':5,'mirrors':4,'blocks':4,'start_energy':2,'mirror_energy':2}"
                            : "{'size':5,'mirrors':4,'blocks':3,'bombs':1,'start_energy':1}",
                   seed);
        for (int seat; bout.referee->ply < 10 && (seat = referee_turn(bout.referee)) != NO_SEAT;)
            check_laserwars(&bout, seat);
        bout_end(&bout);
    }
    assert_int_equal(json_object_size(claims_seen), 18);
    json_decref(claims_seen);
}

/* On this grid "move C3" wins in two. */
TEST(no_win_is_promised_past_the_move_limit_or_where_things_appear)
{
    static const struct {
        const char *settings, *reason;
    } cases[] = {
        {"'max_moves':3", "this wins in two"},
        {"'max_moves':2", "this stops the threat, and makes one of your own"},
        {"'block_percent':9", "this wins in two"},
        {"'block_percent':9,'spawn_with_bots':true",
         "this stops the threat, and makes one of your own"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct bout bout;
        bout_begin(
            &bout, &laserwars_game,
            text_format("{%s,'grid':{'size':7,'ships':[{'at':'C2','facing':'E'},"
                        "{'at':'E5','facing':'W'}],'mirrors':[{'at':'E2','tilt':'backslash'},"
                        "{'at':'F2','tilt':'slash'},{'at':'C4','tilt':'slash'},"
                        "{'at':'E4','tilt':'backslash'},{'at':'A7','tilt':'backslash'}]}}",
                        cases[i].settings)
                .text,
            1);
        assert_string_equal(
            strategy_of(&laserwars_game)->explain(&bout.streams[0], "move C3", "").reason.text,
            cases[i].reason);
        bout_end(&bout);
    }
}

/* What the seat to move knows. */
static struct {
    struct bs_fleet own;
    struct possible enemy, own_before, own_after;
} known;

static int hits(struct bs_move move)
{
    return move.power ? fleets_on(&known.enemy, bs_bit(move.square)) : 0;
}

static int most_hits(bs_squares squares)
{
    int most = 0;

    for (int square = 0; square < BS_SQUARES; square++) {
        int count = squares & bs_bit(square) ? fleets_on(&known.enemy, bs_bit(square)) : 0;
        most = count > most ? count : most;
    }
    return most;
}

static bool is_likeliest(struct bs_move move)
{
    bs_squares reach = 0;

    for (int ship = 0; ship < BS_SHIPS; ship++)
        reach |= known.own.life[ship] ? bs_around(known.own.at[ship]) : 0;
    return hits(move) == most_hits(reach);
}

static bool always_sinks(struct bs_move move)
{
    for (int i = 0; i < known.enemy.count; i++) {
        struct bs_fleet fleet = known.enemy.fleets[i];
        if (!move.power || bs_fire_at(&fleet, move.square, move.power).outcome != BS_DESTROYED)
            return false;
    }
    return true;
}

static bool is_pinned(const struct possible *possible, int ship)
{
    for (int i = 1; i < possible->count; i++)
        if (possible->fleets[i].at[ship] != possible->fleets[0].at[ship])
            return false;
    return true;
}

static void check_blindsearch_reason(const char *phrase, struct bs_move best)
{
    int all = known.enemy.count, near = fleets_on(&known.enemy, bs_around(best.square));
    bs_squares from = bs_around(known.own.at[best.ship]), to = bs_around(best.square);

    if (strchr(phrase, '%'))
        assert_contains(phrase, text_format("(%d%%)", 100 * hits(best) / all).text);
    if (!best.power && strstr(phrase, "your"))
        assert_contains(phrase, bs_ship_names[best.ship]);
    bool checked =
        CLAIM("sure to sink", always_sinks(best)) ||
        CLAIM("brings a sure hit", !best.power && most_hits(to) == all && most_hits(from) < all) ||
        CLAIM("a sure hit", hits(best) == all) ||
        CLAIM("no shot is likelier", is_likeliest(best)) ||
        CLAIM("tells whether", best.power && near > 0 && near < all) ||
        CLAIM("a chance to hit", hits(best) > 0) || CLAIM("where they are", best.power) ||
        CLAIM("out of the enemy's reach", near == 0 && fleets_on(&known.enemy, from) > 0) ||
        CLAIM("a likelier hit", most_hits(to) > most_hits(from)) ||
        CLAIM("less likely", near < fleets_on(&known.enemy, from)) ||
        CLAIM("a direction", !best.power);
    if (!checked)
        fail_msg("'%s' has no check", phrase);
}

static void check_blindsearch_mistake(const char *phrase, struct bs_move best,
                                      struct bs_move played)
{
    int all = known.enemy.count, ship = 0;

    while (ship < BS_SHIPS - 1 && !strstr(phrase, bs_ship_names[ship]))
        ship++;
    bool checked = CLAIM("a sure sinking", always_sinks(best) && !always_sinks(played)) ||
                   CLAIM("passed up a sure hit", hits(best) == all && hits(played) < all) ||
                   CLAIM("gave your", !is_pinned(&known.own_before, ship) &&
                                          is_pinned(&known.own_after, ship)) ||
                   CLAIM("no ship could be", played.power && !hits(played) && hits(best));
    if (!checked)
        assert_string_equal(phrase, "");
}

static void check_blindsearch(struct bout *bout, int seat)
{
    const struct transcript *stream = &bout->streams[seat];
    struct bs_move moves[BS_MOVES_MAX];
    struct remarks said[BS_MOVES_MAX];

    assert_true(bs_fleet_read(json_object_get(stream->newest, "view"), seat, &known.own, NULL));
    possible_fleets(&known.enemy, 1 - seat, stream->events);
    possible_fleets(&known.own_before, seat, stream->events);

    int count = bs_legal_moves(&known.own, moves), first = rng_below(&bout->rng, 4);
    struct bs_move played = moves[rng_below(&bout->rng, count)];
    for (int i = first; i < count; i += 4)
        said[i] = strategy_of(&blindsearch_game)
                      ->explain(stream, bs_move_text(moves[i]).text, bs_move_text(played).text);
    bout_move(bout, bs_move_text(played).text);
    possible_fleets(&known.own_after, seat, stream->events);
    for (int i = first; i < count; i += 4) {
        check_blindsearch_reason(said[i].reason.text, moves[i]);
        check_blindsearch_mistake(said[i].mistake.text, moves[i], played);
    }
}

TEST(what_is_said_of_a_blindsearch_move_is_true)
{
    claims_seen = json_object();
    for (int seed = 0; seed < 4; seed++) {
        struct bout bout;
        bout_begin(&bout, &blindsearch_game, "{'max_moves':30}", seed);
        for (int seat; (seat = referee_turn(bout.referee)) != NO_SEAT;)
            check_blindsearch(&bout, seat);
        bout_end(&bout);
    }
    assert_int_equal(json_object_size(claims_seen), 15);
    json_decref(claims_seen);
}

RUN_TESTS(cmocka_unit_test(what_is_said_of_a_laserwars_move_is_true),
          cmocka_unit_test(no_win_is_promised_past_the_move_limit_or_where_things_appear),
          cmocka_unit_test(what_is_said_of_a_blindsearch_move_is_true))
