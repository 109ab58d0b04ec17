/* The journal of a run of the arena, as --continue reads it. */
#include "tests/fuzz/fuzz.h"

#include "client/bot/arena/journal.h"
#include "common/bot_options.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct entrant entrants[] = {{"random", .think_ms = BOT_UNSET}, {"easy"}};
    json_auto_t *settings = settings_complete(games[0], NULL, NULL), *unfinished = json_array();
    const struct plan plan = {games[0],   settings,        entrants,         2,
                              .games = 3, .move_ms = 5000, .seed = BOT_UNSET};
    struct progress progress;
    struct why why;

    progress_start(&progress, &plan);
    if (!journal_parse((const char *)data, size, &plan, &progress, unfinished, &why))
        require_printable(why.text);
    require(progress.matches <= plan.games);
    results_rate(&progress.results);
    progress_clear(&progress);
    return 0;
}
