/* Threats on the board, lessons, presets, and what is remembered of them. */
#include "tests/unit/client/rig.h"

#include "client/app/study/course.h"
#include "client/app/words.h"
#include "client/tui/replay/review.h"
#include "client/tui/screens.h"

/* Green's beam crosses red's northern path at E4. */
#define EXPOSED                                                                                 \
    "{'grid':{'size':7,'ships':[{'at':'B6','facing':'S'},{'at':'G4','facing':'W'}],'mirrors':[" \
    "{'at':'B2','tilt':'slash'},{'at':'E2','tilt':'backslash'}]}}"

static void finish(struct rig *rig)
{
    json_auto_t *over = message_over(rig->referee->result, rig->referee->reason);

    assert_true(transcript_add(&rig->log, over, NULL));
}

TEST(a_threat_is_drawn_only_on_request_and_follows_the_preview)
{
    struct rig *rig = rig_open();

    rig_play(rig, "laserwars", EXPOSED, NULL);
    assert_hidden(rig, "can hit you");
    assert_hidden(rig, "∙");
    rig_click(rig, "Paths");
    assert_shown(rig, "╱   ∙   ∙   ╲");
    assert_false(rig->view.aids.warned);

    rig_click(rig, "Warnings");
    assert_shown(rig, "green can hit you next move (mirror E4 backslash)");
    assert_shown(rig, "╱┅┅┅┅┅┅┅┅┅┅┅╲");
    assert_shown(rig, "═!═");
    assert_true(rig->view.aids.warned);
    rig_press(rig, 'm');
    rig_press(rig, K_DOWN);
    assert_shown(rig, "Move to B7. After that, green can hit you next move!");
    rig_press(rig, K_LEFT);
    assert_shown(rig, "Move to A7. That stops the threat.");
    assert_hidden(rig, "┅");
    rig_close(rig);
}

TEST(a_loss_to_a_beam_names_its_mirrors)
{
    struct rig *rig = rig_open();

    rig_play(rig, "laserwars", EXPOSED, NULL);
    rig_act(rig, "rotate left");
    rig_act(rig, "mirror E4 backslash");
    finish(rig);
    assert_contains(words_loss(&rig->log, 0).text, "your ship via the mirrors on E4, E2, B2.");
    assert_contains(words_loss(&rig->log, 1).text, "reached the red ship");
    rig_close(rig);
}

TEST(a_loss_to_a_blast_draws_the_beam_that_the_blast_broke)
{
    struct rig *rig = rig_open();

    rig_play(rig, "laserwars",
             "{'grid':{'size':7,'ships':[{'at':'A4','facing':'E'},{'at':'F2','facing':'N'}],"
             "'bombs':['D2']}}",
             NULL);
    rig_act(rig, "mirror D4 slash");
    finish(rig);
    assert_string_equal(words_loss(&rig->log, 0).text,
                        "The green ship was in the blast that began at D2.");
    assert_shown(rig, "┇");
    rig_close(rig);
}

static void solve(struct rig *rig)
{
    while (strstr(rig_screen(rig), "h Solution")) {
        rig_press(rig, 'h');
        assert_shown(rig, "The solution: ");
        rig_press(rig, K_ENTER);
        assert_hidden(rig, "Not quite");
    }
}

/* A card that is too small loses the end of its text. */
static void assert_last_word_shown(struct rig *rig, const char *sentence)
{
    assert_shown(rig, strrchr(sentence, ' '));
}

TEST(every_lesson_fits_the_smallest_screen_and_is_remembered)
{
    for (int i = 0; games[i]; i++) {
        struct rig *rig = rig_open();
        struct preferences saved;
        const json_t *lesson;
        size_t number;

        study_show(rig->ui, NULL, games[i], STUDY_LESSONS);
        json_array_foreach (course_lessons(games[i]), number, lesson) {
            if (number)
                rig_press(rig, K_ENTER);
            assert_shown(rig, json_text(lesson, "title"));
            assert_last_word_shown(rig, json_text(lesson, "text"));
            solve(rig);
            assert_true(preferences_load(&saved, NULL));
            assert_int_equal(course_count_done(&saved, games[i]), number + 1);
        }
        assert_shown(rig, "That was the last lesson");
        rig_close(rig);
    }
}

TEST(a_wrong_move_is_answered_and_tried_again_and_a_skipped_lesson_waits)
{
    struct rig *rig = rig_open();
    const struct game *game = game_find("laserwars", NULL);

    study_show(rig->ui, NULL, game, STUDY_LESSONS);
    rig_type(rig, "m");
    rig_press(rig, K_LEFT);
    rig_press(rig, K_ENTER);
    assert_shown(rig, "That takes your beam further from green.");
    assert_shown(rig, "You step to A4.");
    assert_shown(rig, "That is not it.");
    rig_click(rig, "Try again");
    assert_shown(rig, "Your task");
    assert_hidden(rig, "You step");
    rig_click(rig, "Skip");
    solve(rig);
    rig_press(rig, 'q');

    study_show(rig->ui, NULL, game, STUDY_LESSONS);
    assert_shown(rig, "Lesson 1 of");
    rig_click(rig, "All lessons");
    rig_click(rig, "done  ");
    assert_shown(rig, "Lesson 2 of");
    rig_close(rig);
}

TEST(the_menu_offers_the_lessons_until_something_is_finished)
{
    struct rig *rig = rig_open();

    menu_show(rig->ui);
    assert_shown(rig, "New here?");
    assert_shown(rig, "› 1  Play");
    assert_shown(rig, "q  Exit");
    preferences_count_match(&rig->app.preferences, games[1], "");
    assert_hidden(rig, "New here?");
    rig_close(rig);
}

TEST(a_preset_replaces_the_settings_but_keeps_the_clock)
{
    struct rig *rig = rig_open();
    const struct game *game = game_find("laserwars", NULL);
    struct setup setup;
    struct why why;

    setup_init(&setup, game, &rig->app.preferences, NULL);
    assert_true(setup_set(&setup, "size", "9", NULL) &&
                setup_set(&setup, "move_seconds", "30", NULL));
    assert_true(setup_use_preset(&setup, "GENTLE", NULL));
    assert_int_equal(json_int(setup.settings, "mirror_energy", 0), 1);
    assert_int_equal(json_int(setup.settings, "size", 0), 11);
    assert_int_equal(json_int(setup.settings, "move_seconds", 0), 30);
    assert_false(setup_use_preset(&setup, "mild", &why));
    assert_contains(why.text, "no preset 'mild'; it has Classic, Gentle");
    setup_clear(&setup);

    new_match_show(rig->ui, NULL, game, NULL);
    rig_click(rig, "none");
    rig_click(rig, "Gentle");
    assert_shown(rig, "energy per mirror 1");
    rig_close(rig);
}

TEST(a_review_leads_to_the_learners_own_worst_move)
{
    struct verdict verdicts[] = {{true, 0.5},
                                 {true, 0.45, .best = {"a"}},
                                 {true, 0.9, .best = {"b"}},
                                 {true, 0.7, .best = {"c"}},
                                 {true, 0.7}};
    const struct review review = {.verdicts = verdicts, .reached = 4, .turning_point = 2};

    assert_int_equal(review_worst_move(&review, 0), 3);
    assert_int_equal(review_worst_move(&review, 1), 2);
    assert_int_equal(review_worst_move(&review, NO_SEAT), 2);
}

RUN_TESTS(cmocka_unit_test(a_threat_is_drawn_only_on_request_and_follows_the_preview),
          cmocka_unit_test(a_loss_to_a_beam_names_its_mirrors),
          cmocka_unit_test(a_loss_to_a_blast_draws_the_beam_that_the_blast_broke),
          cmocka_unit_test(every_lesson_fits_the_smallest_screen_and_is_remembered),
          cmocka_unit_test(a_wrong_move_is_answered_and_tried_again_and_a_skipped_lesson_waits),
          cmocka_unit_test(the_menu_offers_the_lessons_until_something_is_finished),
          cmocka_unit_test(a_preset_replaces_the_settings_but_keeps_the_clock),
          cmocka_unit_test(a_review_leads_to_the_learners_own_worst_move))
