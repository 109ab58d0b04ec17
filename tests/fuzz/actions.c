/* Each line is an action in every game. One that is accepted must be among the legal ones. */
#include "tests/fuzz/fuzz.h"

#include "common/referee.h"

static void try_action(struct referee *referee, const char *input, struct rng *rng)
{
    struct action legal[LEGAL_MAX];
    int count = referee->game->legal(referee->state, referee_turn(referee), legal);
    struct why why;
    struct ply ply;

    if (!referee_play(referee, input, rng, &ply, &why)) {
        require_printable(why.text);
        return;
    }
    while (count > 0 && strcmp(legal[count - 1].text, ply.action.text) != 0)
        count--;
    require(count > 0);
    ply_clear(&ply);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (const struct game *const *game = games; *game; game++) {
        struct rng rng = rng_seeded(1);
        struct why why;
        json_auto_t *settings = settings_complete(*game, NULL, &why);
        json_auto_t *setup = (*game)->roll_setup(settings, &rng, &why);
        struct referee *referee = referee_new(*game, settings, false, setup, &why);
        char *text = strndup((const char *)data, size), *rest = text;
        while (rest && referee_turn(referee) != NO_SEAT)
            try_action(referee, strsep(&rest, "\n"), &rng);
        free(text);
        free(referee);
    }
    return 0;
}
