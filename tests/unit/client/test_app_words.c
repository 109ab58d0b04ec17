/* Sentences and text boards. */
#include "tests/unit/unit.h"

#include "client/app/words.h"
#include "common/memory.h"

static void assert_says(struct phrase phrase, const char *expected)
{
    assert_string_equal(phrase.text, expected);
}

static void add(struct transcript *stream, const char *text)
{
    json_auto_t *message = json_of(text);
    struct why why;

    if (!transcript_add(stream, message, &why))
        fail_msg("%s", why.text);
}

static void begin(struct transcript *stream, const char *game, const char *view)
{
    char *start = xformat("{'type':'start','game':'%s','settings':{},"
                          "'players':[{'name':'ada'},{'name':'bob'}]}",
                          game);
    char *state = xformat("{'type':'state','ply':0,'turn':0,'events':[],'view':%s}", view);

    add(stream, start);
    add(stream, state);
    free(state);
    free(start);
}

/* Seat 0's first move, with these fields. */
static struct phrase first_move(const char *game, const char *view, const char *fields, int you)
{
    struct transcript stream = {0};
    char *state = xformat("{'type':'state','ply':1,'turn':1,'view':%s,%s}", view, fields);

    begin(&stream, game, view);
    add(&stream, state);
    char *text = words_ply(&stream, 1, you);
    transcript_clear(&stream);
    free(state);
    struct phrase phrase = text_format("%s", text);
    free(text);
    return phrase;
}

#define SHOT "'events':[{'event':'fire','seat':0,'at':'B3','power':2,'result':"

TEST(blindsearch_says_as_much_as_the_viewer_knows)
{
    const char *game = "blindsearch", *bobs = "{'fleets':[[],[{},{'at':'B3'},{}]]}";

    assert_says(
        first_move(game, "{}", "'action':'fire cruiser B3 2'," SHOT "'hit','damage':2}]", 0),
        "Your cruiser fires at B3, power 2: a hit, 2 damage in all.");
    assert_says(first_move(game, bobs, SHOT "'hit','damage':2}]", 1),
                "ada fires at B3, power 2: a hit on your cruiser (3/5).");
    assert_says(first_move(game, "{}", SHOT "'destroyed','sunk':'destroyer'}]", NO_SEAT),
                "ada fires at B3, power 2: bob's destroyer is destroyed.");
    assert_says(first_move(game, "{}",
                           "'events':[{'event':'move','seat':0,'ship':'cruiser','direction':'NE'}]",
                           1),
                "ada's cruiser moves north-east.");
    assert_says(
        first_move(game, "{}", "'events':[{'event':'timeout','seat':0},{'event':'new'}]", 0),
        "You run out of time and lose the move.");
}

TEST(laserwars_tells_an_action_and_all_that_follows)
{
    assert_says(
        first_move("laserwars", "{}",
                   "'action':'mirror C2 backslash','events':[{'event':'blast','bombs':['C4']},"
                   "{'event':'destroyed','seat':1,'by':'blast'}]",
                   1),
        "ada puts a \\ mirror on C2. The bomb on C4 explodes. Your ship is destroyed by the "
        "blast.");
    assert_says(first_move("laserwars", "{}",
                           "'events':[{'event':'timeout','seat':0},"
                           "{'event':'spawn','kind':'bomb','at':'\\u001b'}]",
                           1),
                "ada runs out of time and loses the move. A bomb appears on ?.");
}

TEST(the_text_board_shows_both_beams)
{
    struct transcript stream = {0};
    char *board = NULL;
    size_t length;
    FILE *out = open_memstream(&board, &length);

    begin(&stream, "laserwars",
          "{'size':5,'ships':[{'at':'A2','facing':'E'},{'at':'E4','facing':'W'}],'bombs':['A5'],"
          "'mirrors':[{'at':'C2','tilt':'backslash','owner':0}],'blocks':['A4']}");
    game_text(stream.game)->print_board(&stream, 0, 1, out);
    fclose(out);
    assert_contains(board, "     A  B  C  D  E\n"
                           "  1  .  .  .  .  . \n"
                           "  2 R> ---r\\  .  . \n"
                           "  3  .  .  |  .  . \n"
                           "  4  # === + ===G< \n"
                           "  5  *  .  |  .  . \n"
                           "ada: red");
    free(board);
    transcript_clear(&stream);
}

TEST(any_reason_gives_a_result)
{
    static const char *const cases[][2] = {
        {"{'type':'over','winner':0,'reason':'destroyed'}", "You win: bob has no ship left."},
        {"{'type':'over','winner':1,'reason':'stalled'}", "bob wins: you took too long to move."},
        {"{'type':'over','winner':1,'reason':'mutiny'}", "bob wins: mutiny."},
        {"{'type':'over','winner':null,'reason':'abandoned'}", "A draw: both players left."},
        {"{'type':'over','winner':null,'reason':'stalled'}",
         "A draw: one player took too long to move, and the other was away."},
        {"{'type':'over','winner':0,'reason':'out_of_fuel'}", "You win: out of fuel."},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct transcript stream = {0};
        begin(&stream, "blindsearch", "{}");
        add(&stream, cases[i][0]);
        assert_says(words_result(&stream, 0), cases[i][1]);
        transcript_clear(&stream);
    }
}

static void assert_worded(const char *format, const char *word)
{
    char key[80];

    snprintf(key, sizeof key, format, word);
    if (!*wording(key, "mo", NULL).text)
        fail_msg("client/wording.json has no %s", key);
}

TEST(every_end_reason_and_setting_has_its_wording)
{
    for (const struct end_reason_info *reason = end_reasons; reason->name; reason++) {
        assert_worded("end.%s", reason->name);
        if (reason->winner != WINNER_NEVER)
            assert_worded("end.%s.win", reason->name);
        if (reason->winner != WINNER_ALWAYS)
            assert_worded("end.%s.draw", reason->name);
    }
    for (const struct game *const *game = games; *game; game++) {
        assert_worded("end.%s.win", (*game)->end_reason);
        for (const struct setting *setting = (*game)->settings; setting->name; setting++)
            assert_worded("setting.%s", setting->name);
    }
}

TEST(a_refusal_is_worded_for_a_player_unless_the_server_knows_better)
{
    json_auto_t *crossed = message_out_of_place("\"resign\" is out of place");
    json_auto_t *late = message_error(ERROR_STALE_PLY, "that answers ply 3");
    json_auto_t *illegal = message_error(ERROR_ILLEGAL_ACTION, "F7 is not empty");
    struct why why;

    wording_refusal(crossed, &why);
    assert_contains(why.text, "cannot be done just now");
    wording_refusal(late, &why);
    assert_contains(why.text, "came too late");
    wording_refusal(illegal, &why);
    assert_string_equal(why.text, "F7 is not empty");
}

TEST(a_guest_cannot_pass_for_a_namesake)
{
    json_auto_t *match = json_of("{'game':'laserwars','winner':1,'reason':'resigned',"
                                 "'settings':{'size':11,'bombs':2,'grid':true},"
                                 "'players':[{'name':'mo','recorded':true},{'name':'mo'}]}");

    assert_says(words_players(match), "mo vs mo (guest)");
    assert_says(words_outcome(match), "the second won (resigned)");
    assert_says(words_settings(match), "bombs 2, saved grid");
}

RUN_TESTS(cmocka_unit_test(blindsearch_says_as_much_as_the_viewer_knows),
          cmocka_unit_test(laserwars_tells_an_action_and_all_that_follows),
          cmocka_unit_test(the_text_board_shows_both_beams),
          cmocka_unit_test(any_reason_gives_a_result),
          cmocka_unit_test(every_end_reason_and_setting_has_its_wording),
          cmocka_unit_test(a_refusal_is_worded_for_a_player_unless_the_server_knows_better),
          cmocka_unit_test(a_guest_cannot_pass_for_a_namesake))
