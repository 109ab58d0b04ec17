/* Each lesson against the rules: its answers are exactly the actions that achieve its aim, found by
 * trying them all. */
#include "tests/unit/unit.h"

#include "common/embedded.h"
#include "common/games/blindsearch/belief.h"
#include "common/games/blindsearch/wire.h"
#include "common/text.h"
#include "proto/exercise.h"
#include "proto/message.h"

extern const struct embedded_file lesson_files[];

/* Where the learner is to move. */
struct position {
    struct referee *referee;
    json_t *events;
};

/* How well an action achieves an aim: 0 for not at all. Only the best are right. */
typedef int aim(const struct position *position, const char *action);

static struct referee *after(const struct referee *referee, const char *action)
{
    struct referee *next = referee_copy(referee);
    struct ply ply;

    assert_true(referee_replay(next, action, NULL, &ply, NULL));
    ply_clear(&ply);
    return next;
}

/* Can the seat force a win within so many plies? */
static bool wins_within(const struct referee *referee, int seat, int plies)
{
    struct action actions[LEGAL_MAX];
    int mover = referee_turn(referee);

    if (mover == NO_SEAT || plies == 0)
        return (int)referee->result == seat;
    int count = referee->game->legal(referee->state, mover, actions);
    for (int i = 0; i < count; i++) {
        struct referee *next = after(referee, actions[i].text);
        bool wins = wins_within(next, seat, plies - 1);
        free(next);
        if (wins == (mover == seat))
            return wins;
    }
    return mover != seat;
}

static bool leads_to_win(const struct position *position, const char *action, int seat, int plies)
{
    struct referee *next = after(position->referee, action);
    bool wins = wins_within(next, seat, plies);

    free(next);
    return wins;
}

static int win_at_once(const struct position *position, const char *action)
{
    return leads_to_win(position, action, referee_turn(position->referee), 0);
}

static int win_soonest(const struct position *position, const char *action)
{
    return win_at_once(position, action) +
           leads_to_win(position, action, referee_turn(position->referee), 2);
}

static int be_safe(const struct position *position, const char *action)
{
    return !leads_to_win(position, action, 1 - referee_turn(position->referee), 1);
}

/* The power of a shot that has at least this outcome on every fleet that the events allow. */
static int sure_power(const struct position *position, const char *action, int outcome)
{
    static struct bs_fleet fleets[BS_FLEETS_MAX];
    struct bs_belief belief;
    struct bs_move move;

    assert_true(bs_move_parse(action, &move, NULL));
    bs_belief_start(&belief);
    bs_belief_follow(&belief, 1 - referee_turn(position->referee), position->events);
    int count = bs_belief_list(&belief, fleets);
    assert_true(count > 0);
    for (int i = 0; move.power && i < count; i++)
        if (bs_fire_at(&fleets[i], move.square, move.power).outcome < outcome)
            return 0;
    return move.power;
}

static int hit_hardest(const struct position *position, const char *action)
{
    return sure_power(position, action, BS_HIT);
}

static int hit(const struct position *position, const char *action)
{
    return hit_hardest(position, action) > 0;
}

static int sink_most_quietly(const struct position *position, const char *action)
{
    int power = sure_power(position, action, BS_DESTROYED);

    return power ? bs_power[BS_BATTLESHIP] + 1 - power : 0;
}

static aim *aim_of(const char *name)
{
    static const struct {
        const char *name;
        aim *judge;
    } aims[] = {
        {"beam", win_at_once},  {"mirror", win_at_once},      {"backwards", win_at_once},
        {"paths", be_safe},     {"threat", be_safe},          {"double-threat", win_soonest},
        {"bombs", win_at_once}, {"range", hit_hardest},       {"waves", hit},
        {"shots", hit},         {"quiet", sink_most_quietly}, {"moves", hit},
        {"sure-hit", hit},
    };

    for (size_t i = 0; i < sizeof aims / sizeof *aims; i++)
        if (text_equal(aims[i].name, name))
            return aims[i].judge;
    fail_msg("the lesson '%s' has no aim in this test", name);
    return hit;
}

static void advance(struct position *position, const char *action)
{
    struct ply ply;

    assert_true(referee_replay(position->referee, action, NULL, &ply, NULL));
    json_array_extend(position->events, ply.events);
    ply_clear(&ply);
}

static struct position position_of(const json_t *lesson)
{
    const struct game *game = game_find(json_text(lesson, "game"), NULL);
    json_auto_t *settings = settings_complete(game, json_object_get(lesson, "settings"), NULL);
    const json_t *grid = json_object_get(settings, "grid"), *action;
    struct position position = {
        referee_new(game, settings, true, grid ? grid : json_object_get(lesson, "setup"), NULL),
        json_array()};
    size_t i;

    assert_non_null(position.referee);
    json_array_foreach (json_object_get(lesson, "history"), i, action)
        advance(&position, json_string_value(action));
    return position;
}

/* The action must get that verdict, and a sentence of the lesson's own. */
static void check_played(json_t *lesson, json_t *before, const char *action, const char *verdict)
{
    json_auto_t *actions = json_copy(before);
    struct why why;

    json_array_append_new(actions, json_string(action));
    json_auto_t *played = exercise_play((struct exercise_attempt){lesson, actions}, &why);
    if (!json_is(played, "verdict", verdict))
        fail_msg("in '%s', '%s' should be %s, but is %s", json_text(lesson, "name"), action,
                 verdict, played ? json_text(played, "verdict") : why.text);

    char *text = json_dumps(lesson, 0),
         *say = json_dumps(json_object_get(played, "say"), JSON_ENCODE_ANY);
    assert_contains(text, say);
    free(text);
    free(say);
}

static void check_step(json_t *lesson, json_t *step, const struct position *position,
                       json_t *before)
{
    const struct referee *referee = position->referee;
    struct action actions[LEGAL_MAX];
    int count = referee->game->legal(referee->state, referee_turn(referee), actions);
    int merits[LEGAL_MAX], best = 1;
    size_t right = 0, explained = 0;

    for (int i = 0; i < count; i++) {
        merits[i] = aim_of(json_text(lesson, "name"))(position, actions[i].text);
        best = merits[i] > best ? merits[i] : best;
    }
    for (int i = 0; i < count; i++) {
        const char *action = actions[i].text;
        json_t *answer = json_object_get(json_object_get(step, "answers"), action);
        bool is_right = merits[i] == best, goes_on = json_object_get(answer, "answers");
        check_played(lesson, before, action, !is_right ? "wrong" : goes_on ? "right" : "solved");
        right += is_right;
        explained += !is_right && json_object_get(json_object_get(step, "mistakes"), action);
        if (!goes_on)
            continue;

        struct position next = {referee_copy(referee), json_copy(position->events)};
        json_auto_t *so_far = json_copy(before);
        json_array_append_new(so_far, json_string(action));
        advance(&next, action);
        advance(&next, json_text(answer, "reply"));
        check_step(lesson, answer, &next, so_far);
        free(next.referee);
        json_decref(next.events);
    }
    assert_int_equal(right, json_object_size(json_object_get(step, "answers")));
    assert_int_equal(explained, json_object_size(json_object_get(step, "mistakes")));
}

TEST(answers_are_exactly_the_actions_that_achieve_the_aim)
{
    int courses = 0;

    for (const struct embedded_file *file = lesson_files; file->name; file++, courses++) {
        json_auto_t *lessons = json_loads(file->bytes, JSON_REJECT_DUPLICATES, NULL),
                    *none = json_array();
        json_t *lesson;
        size_t i;

        assert_true(json_array_size(lessons) >= 6);
        json_array_foreach (lessons, i, lesson) {
            struct position position = position_of(lesson);
            assert_contains(file->name, json_text(lesson, "game"));
            assert_true(*json_text(lesson, "title") && *json_text(lesson, "text"));
            assert_true(json_object_size(json_object_get(lesson, "mistakes")) > 0);
            check_step(lesson, lesson, &position, none);
            free(position.referee);
            json_decref(position.events);
        }
    }
    assert_int_equal(courses, 2);
}

RUN_TESTS(cmocka_unit_test(answers_are_exactly_the_actions_that_achieve_the_aim))
