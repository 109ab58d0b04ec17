#include "tests/unit/unit.h"

#include "common/text.h"
#include "proto/message.h"
#include "tests/unit/bot/bout.h"

/* Takes over the message. */
static void tell(struct bout *bout, int viewer, json_t *message)
{
    struct why why;

    assert_true(transcript_add(&bout->streams[viewer], message, &why));
    json_decref(message);
}

static void tell_ply(struct bout *bout, const struct ply *ply)
{
    const struct referee *referee = bout->referee;

    for (int viewer = 0; viewer < VIEWERS; viewer++) {
        if (viewer == VIEW_WATCHER)
            continue;
        tell(bout, viewer, message_state(referee, ply, viewer));
        if (referee->result != RESULT_NONE)
            tell(bout, viewer, message_over(referee->result, referee->reason));
    }
}

void bout_begin(struct bout *bout, const struct game *game, const char *settings, uint64_t seed)
{
    struct why why;
    json_auto_t *given = json_of(settings), *complete = settings_complete(game, given, &why);

    if (!complete)
        fail_msg("%s", why.text);
    *bout = (struct bout){.rng = rng_seeded(seed)};
    json_auto_t *setup = game->roll_setup(complete, &bout->rng, &why);
    bout->referee = referee_new(game, complete, true, setup, &why);
    assert_non_null(bout->referee);
    for (int viewer = 0; viewer < VIEWERS; viewer++)
        tell(bout, viewer,
             message_start("BOUT22", game, "2027-01-01T00:00:00Z", complete,
                           json_of("[{'name':'a','bot':true},{'name':'b','bot':true}]")));
    tell_ply(bout, &(struct ply){0});
}

void bout_move(struct bout *bout, const char *action)
{
    struct ply ply;
    struct why why;

    if (!referee_play(bout->referee, action, &bout->rng, &ply, &why))
        fail_msg("'%s' is refused: %s", action, why.text);
    tell_ply(bout, &ply);
    ply_clear(&ply);
}

enum result bout_play_out(struct bout *bout, const struct bot_options options[SEATS], int effort)
{
    const struct strategy *strategy = strategy_of(bout->referee->game);
    void *minds[SEATS];

    for (int seat = 0; seat < SEATS; seat++)
        minds[seat] = strategy->mind_new(&options[seat], seat, rng_next(&bout->rng));
    for (int seat; (seat = referee_turn(bout->referee)) != NO_SEAT;) {
        struct budget budget = budget_of_effort(effort);
        struct decision decision;
        struct why why;
        assert_true(strategy->decide(minds[seat], &bout->streams[seat], &budget, &decision, &why));
        assert_true(decision.chance >= 0 && decision.chance <= 1);
        bout_move(bout, decision.action.text);
    }
    for (int seat = 0; seat < SEATS; seat++)
        strategy->mind_free(minds[seat]);
    return bout->referee->result;
}

void bout_end(struct bout *bout)
{
    for (int viewer = 0; viewer < VIEWERS; viewer++)
        transcript_clear(&bout->streams[viewer]);
    free(bout->referee);
}

struct bot_options level(const char *name)
{
    struct bot_options options = BOT_OPTIONS_DEFAULT;

    text_clean(options.level, sizeof options.level, name);
    return options;
}
