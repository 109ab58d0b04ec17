/* The bot's conversation, with the test as its server. */
#include "tests/unit/unit.h"

#include "client/bot/bot_client.h"
#include "common/games/laserwars/wire.h"
#include "proto/message.h"

#include <stdio.h>

#define START \
    "{'type':'start','game':'laserwars','settings':{},'players':[{'name':'a'},{'name':'b'}]}"
#define SHIPS(red, green) \
    "{'size':11,'ships':[{'at':'" red "','facing':'E'},{'at':'" green "','facing':'W'}]}"
#define RED_WINS SHIPS("A5", "D2")
#define LEVEL_GROUND SHIPS("B2", "J10")

struct rig {
    struct bot_client *client;
    json_t *sent;
    json_t *once; /* of the newest join */

    struct why why;
};

static void record(void *context, json_t *request)
{
    struct rig *rig = context;

    if (message_is(request, "join"))
        json_replace(&rig->once, json_incref(json_object_get(request, "once")));
    json_object_del(request, "once");
    json_array_append_new(rig->sent, request);
}

static enum bot_client_status hear(struct rig *rig, const char *text)
{
    json_auto_t *message = json_of(text);

    json_array_clear(rig->sent);
    return bot_client_handle(rig->client, message, &rig->why);
}

static void assert_sent(const struct rig *rig, const char *requests)
{
    assert_json(rig->sent, requests);
}

static void hear_state(struct rig *rig, int ply, const char *view, const char *events,
                       const char *more)
{
    char text[1024];

    snprintf(text, sizeof text, "{'type':'state','ply':%d,'turn':%d,'view':%s,'events':[%s]%s}",
             ply, ply % 2, view, events, more);
    assert_int_equal(hear(rig, text), BOT_GOING);
}

static void open_rig(struct rig *rig, int matches)
{
    const struct bot_client_options options = {NULL, &laserwars_game, matches, BOT_OPTIONS_DEFAULT,
                                               .effort = 100};

    *rig = (struct rig){bot_client_new(&options, (struct bot_client_hooks){record, .context = rig}),
                        json_array()};
    hear(rig, "{'type':'welcome'}");
    assert_sent(rig, "[{'type':'join','game':'laserwars'}]");
}

static void sit_down(struct rig *rig)
{
    assert_int_equal(hear(rig, "{'type':'seated','seat':0}"), BOT_GOING);
    assert_int_equal(hear(rig, START), BOT_GOING);
}

static void close_rig(struct rig *rig)
{
    bot_client_free(rig->client);
    json_decref(rig->sent);
    json_decref(rig->once);
}

TEST(it_moves_exactly_when_a_state_has_legal_and_again_after_a_resume)
{
    struct rig rig;

    open_rig(&rig, 1);
    for (int connection = 0; connection < 2; connection++) {
        sit_down(&rig);
        hear_state(&rig, 0, RED_WINS, "", "");
        assert_sent(&rig, "[]");
        hear_state(&rig, 1, RED_WINS, "{'event':'novelty'}", "");
        hear_state(&rig, 2, RED_WINS, "", ",'legal':['rotate left','mirror D5 slash']");
        assert_sent(&rig, "[{'type':'act','id':'play','action':'mirror D5 slash','ply':2}]");
        hear(&rig, "{'type':'welcome'}");
        assert_sent(&rig, "[]");
    }
    assert_int_equal(hear(&rig, "{'type':'over','winner':0,'reason':'novelty'}"), BOT_DONE);
    close_rig(&rig);
}

TEST(a_late_refusal_of_a_move_does_not_stop_the_next_match)
{
    struct rig rig;

    open_rig(&rig, 2);
    sit_down(&rig);
    hear_state(&rig, 0, LEVEL_GROUND, "", "");
    assert_int_equal(hear(&rig, "{'type':'over','winner':0,'reason':'resigned'}"), BOT_GOING);
    assert_sent(&rig, "[{'type':'join','game':'laserwars'}]");
    assert_int_equal(hear(&rig, "{'type':'error','id':'play','code':'bad_request'}"), BOT_GOING);
    assert_int_equal(hear(&rig, "{'type':'error','code':'rate_limited'}"), BOT_BUSY);
    assert_int_equal(hear(&rig, "{'type':'error','code':'novelty','message':'no\\u001b'}"),
                     BOT_FAILED);
    assert_string_equal(rig.why.text, "no?");
    assert_int_equal(hear(&rig, "{'type':'error','code':'novelty'}"), BOT_FAILED);
    assert_string_equal(rig.why.text, "novelty");
    assert_int_equal(hear(&rig, "{'type':'error'}"), BOT_FAILED);
    assert_string_equal(rig.why.text, "the server gave no reason");
    close_rig(&rig);
}

TEST(where_a_view_makes_no_sense_it_follows_the_list_but_not_for_ever)
{
    static const char refusal[] = "{'type':'error','id':'play','code':'illegal_action'}";
    struct rig rig;

    open_rig(&rig, 1);
    sit_down(&rig);
    hear_state(&rig, 0, "{'size':999}", "", ",'legal':['warp'],'ms_left':-7");
    assert_sent(&rig, "[{'type':'act','id':'play','action':'warp','ply':0}]");
    assert_int_equal(hear(&rig, refusal), BOT_GOING);
    assert_int_equal(hear(&rig, refusal), BOT_GOING);
    assert_int_equal(hear(&rig, refusal), BOT_FAILED);
    close_rig(&rig);
}

TEST(messages_in_any_order_do_no_harm)
{
    static const char *const messages[] = {
        START,
        START,
        "{}",
        "{'type':'welcome'}",
        "{'type':'seated','seat':1}",
        "{'type':'seated','seat':2}",
        "{'type':'start','game':'chess'}",
        "{'type':'state','ply':0,'turn':1,'events':[7],'view':" RED_WINS ",'legal':[1,null]}",
        "{'type':'state','ply':0,'events':[],'view':{},'legal':['x']}",
        "{'type':'draw_offered','seat':0}",
        "{'type':'error','code':'illegal_action'}",
        "{'type':'over','reason':''}",
    };
    struct rng rng = rng_seeded(1);
    int seen[BOT_FAILED + 1] = {0};
    struct rig rig;

    open_rig(&rig, 2);
    for (int i = 0; i < 2000; i++)
        seen[hear(&rig, messages[rng_below(&rng, sizeof messages / sizeof *messages)])]++;
    assert_true(seen[BOT_GOING] && seen[BOT_DONE] && seen[BOT_FAILED]);
    close_rig(&rig);
}

static bool accepts_draw(int plies, int blast_ply, const char *view)
{
    struct rig rig;

    open_rig(&rig, 1);
    sit_down(&rig);
    for (int ply = 0; ply <= plies; ply++)
        hear_state(&rig, ply, view, ply == blast_ply ? "{'event':'blast'}" : "", "");
    hear(&rig, "{'type':'draw_offered','seat':0}");
    assert_sent(&rig, "[]");
    hear(&rig, "{'type':'draw_offered','seat':1}");
    assert_true(message_is(json_array_get(rig.sent, 0), "answer_draw"));
    assert_false(json_is(json_array_get(rig.sent, 0), "id", "play")); /* which is a move's */

    bool accepted = json_flag(json_array_get(rig.sent, 0), "accept");
    close_rig(&rig);
    return accepted;
}

TEST(a_draw_is_accepted_after_30_quiet_moves_unless_it_is_ahead)
{
    assert_false(accepts_draw(29, -1, LEVEL_GROUND));
    assert_true(accepts_draw(30, -1, LEVEL_GROUND));
    assert_true(accepts_draw(31, -1, LEVEL_GROUND));
    assert_false(accepts_draw(34, 5, LEVEL_GROUND));
    assert_true(accepts_draw(35, 5, LEVEL_GROUND));
    assert_false(accepts_draw(30, -1, RED_WINS));
}

TEST(a_join_whose_answer_was_lost_is_repeated_with_the_same_secret)
{
    struct rig rig;

    open_rig(&rig, 2);
    json_auto_t *first = json_incref(rig.once);
    hear(&rig, "{'type':'welcome'}");
    assert_sent(&rig, "[{'type':'join','game':'laserwars'}]");
    assert_true(json_equal(rig.once, first));

    sit_down(&rig);
    hear_state(&rig, 0, LEVEL_GROUND, "", "");
    hear(&rig, "{'type':'over','winner':0,'reason':'resigned'}");
    assert_sent(&rig, "[{'type':'join','game':'laserwars'}]");
    assert_false(json_equal(rig.once, first));
    close_rig(&rig);
}

TEST(after_a_restart_it_gives_up_its_open_match_and_looks_again)
{
    struct rig rig;

    open_rig(&rig, 1);
    hear(&rig, "{'type':'seated','seat':0}");
    hear(&rig, "{'type':'pong'}");
    assert_sent(&rig, "[]");
    hear(&rig, "{'type':'welcome'}");
    hear(&rig, "{'type':'seated','seat':0}");
    hear(&rig, "{'type':'pong'}");
    assert_sent(&rig, "[{'type':'leave','id':'other'}]");
    assert_int_equal(hear(&rig, "{'type':'left'}"), BOT_GOING);
    assert_sent(&rig, "[{'type':'join','game':'laserwars'}]");

    hear(&rig, "{'type':'seated','seat':0}");
    hear(&rig, "{'type':'welcome'}");
    assert_int_equal(hear(&rig, "{'type':'error','code':'not_found'}"), BOT_GOING);
    assert_sent(&rig, "[{'type':'join','game':'laserwars'}]");
    close_rig(&rig);
}

RUN_TESTS(cmocka_unit_test(a_join_whose_answer_was_lost_is_repeated_with_the_same_secret),
          cmocka_unit_test(after_a_restart_it_gives_up_its_open_match_and_looks_again),
          cmocka_unit_test(it_moves_exactly_when_a_state_has_legal_and_again_after_a_resume),
          cmocka_unit_test(a_late_refusal_of_a_move_does_not_stop_the_next_match),
          cmocka_unit_test(where_a_view_makes_no_sense_it_follows_the_list_but_not_for_ever),
          cmocka_unit_test(messages_in_any_order_do_no_harm),
          cmocka_unit_test(a_draw_is_accepted_after_30_quiet_moves_unless_it_is_ahead))
