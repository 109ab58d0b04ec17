/* highwave-bot arena: its arguments and its output. */
#include "client/bot/arena/runner.h"
#include "client/bot/commands.h"
#include "client/bot/entrant/conduct.h"
#include "common/bot_options.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/command_line.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "common/os/shell.h"
#include "common/text.h"
#include "proto/frame.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    GAMES_MAX = 50000,
    GAMES_USUAL = 10,
    SPRT_GAMES_USUAL = 10000,
    SPRT_ELO_MAX = 400,
    DIGITS = 6
};

struct arguments {
    const char *game, *grid, *logs, *earlier, *alpha, *beta;
    struct word_list settings, entrants;
    bool as_json, gauntlet, ladder, sprt;
    int think_ms, games, elo[2];
};

static bool read_entrants(const struct arguments *given, const struct game *game,
                          struct entrant *entrants, struct why *why)
{
    for (int i = 0; i < given->entrants.count; i++) {
        if (!entrant_parse(&entrants[i], given->entrants.words[i], game, why))
            return false;
        entrants[i].think_ms = given->think_ms;
        for (int earlier = 0; earlier < i; earlier++)
            if (text_equal(entrants[earlier].name, entrants[i].name))
                return refuse(why, "two entrants are called %s", entrants[i].name);
    }
    return true;
}

static bool read_settings(const struct arguments *given, struct plan *plan, struct why *why)
{
    json_auto_t *settings = json_object();

    for (int i = 0; i < given->settings.count; i++)
        if (!settings_assign(settings, plan->game, given->settings.words[i], why))
            return false;
    if (given->grid && !settings_start(plan->game))
        return refuse(why, "%s has no saved grids", plan->game->title);
    plan->settings = settings_complete(plan->game, settings, why);
    return plan->settings != NULL;
}

static bool read_rate(const char *flag, const char *text, double *rate, struct why *why)
{
    char *end = NULL;

    if (text)
        *rate = strtod(text, &end);
    return !text || (!*end && *rate >= 0.0001 && *rate <= 0.4) ||
           refuse(why, "--%s takes a number from 0.0001 to 0.4, not '%.40s'", flag, text);
}

static bool read_sprt(const struct arguments *given, struct plan *plan, struct why *why)
{
    bool is_tuned = given->alpha || given->beta;

    plan->has_sprt = given->sprt;
    plan->sprt = SPRT_USUAL;
    for (int i = 0; i < 2; i++) {
        is_tuned |= given->elo[i] != INT_MIN;
        if (given->elo[i] != INT_MIN)
            plan->sprt.elo[i] = given->elo[i];
    }
    if (!given->sprt)
        return !is_tuned || refuse(why, "--elo0, --elo1, --alpha and --beta need --sprt");
    if (given->entrants.count != 2)
        return refuse(why, "--sprt takes two entrants");
    if (plan->games % SEATS)
        return refuse(why, "--sprt counts pairs of matches, so --games must be even");
    if (plan->sprt.elo[0] >= plan->sprt.elo[1])
        return refuse(why, "--elo0 (%d) must be below --elo1 (%d)", plan->sprt.elo[0],
                      plan->sprt.elo[1]);
    return read_rate("alpha", given->alpha, &plan->sprt.alpha, why) &&
           read_rate("beta", given->beta, &plan->sprt.beta, why);
}

static bool read_arguments(const struct arguments *given, struct entrant *entrants,
                           struct plan *plan, struct why *why)
{
    if (given->gauntlet && given->ladder)
        return refuse(why, "give --gauntlet or --ladder, not both");
    if (given->earlier && given->logs && !file_is_same(given->earlier, given->logs))
        return refuse(why, "--continue and --logs name different folders");
    plan->opponents = given->gauntlet ? OPPONENTS_GAUNTLET
                      : given->ladder ? OPPONENTS_LADDER
                                      : OPPONENTS_ALL;
    plan->games = given->games ? given->games : given->sprt ? SPRT_GAMES_USUAL : GAMES_USUAL;
    plan->entrants = entrants;
    plan->entrant_count = given->entrants.count;
    return (plan->game = game_find(given->game, why)) &&
           read_entrants(given, plan->game, entrants, why) && read_sprt(given, plan, why) &&
           read_settings(given, plan, why);
}

static bool load_grid(const char *path, struct plan *plan, struct why *why)
{
    json_auto_t *settings = json_copy(plan->settings);
    json_t *grid = file_read_json(path, SERVER_LINE_MAX, why);

    if (!grid)
        return false;
    json_object_set_new(settings, settings_start(plan->game)->name, grid);
    json_replace(&plan->settings, settings_complete(plan->game, settings, why));
    return plan->settings || refuse_in(why, "%s: ", path);
}

static char *new_folder_name(void)
{
    struct timestamp now = clock_timestamp();

    return user_path(USER_DATA,
                     text_format("arena/%.13s%.2s%s", now.text, now.text + 14, now.text + 17).text);
}

static void print_result(const struct plan *plan, struct progress *progress, bool as_json)
{
    char folder[PATH_MAX];

    text_clean(folder, sizeof folder, plan->folder);
    results_rate(&progress->results);
    if (as_json) {
        json_auto_t *result = json_pack("{ss ss so*}", "game", plan->game->name, "logs", folder,
                                        "sprt", plan->has_sprt ? sprt_json(&progress->sprt) : NULL);
        json_object_update_new(result, results_json(&progress->results));
        json_dumpf(result, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
        putchar('\n');
        return;
    }
    printf("%s\n\n", plan->game->title);
    results_print(&progress->results, stdout);
    if (plan->has_sprt)
        sprt_print(&progress->sprt, plan->entrants[0].name, plan->entrants[1].name, stdout);
    printf("\nThe logs are in %s\n", folder);
}

static bool run(const struct arguments *given, struct plan plan, struct why *why)
{
    const char *named = given->earlier ? given->earlier : given->logs;
    char *folder = named ? xstrdup(named) : new_folder_name(), *quoted = shell_quote(folder);
    struct progress progress;

    plan.folder = folder;
    progress_start(&progress, &plan);
    struct journal *journal =
        given->earlier ? journal_continue(&plan, &progress, why) : journal_begin(&plan, why);
    bool ok = journal && runner_run(&plan, journal, &progress, why);
    if (journal && !ok)
        fprintf(stderr, "To go on, repeat the command with --continue %s\n", quoted);
    if (journal && progress.matches > 0)
        print_result(&plan, &progress, given->as_json);
    journal_close(journal);
    progress_clear(&progress);
    free(quoted);
    free(folder);
    return (fflush(stdout) == 0 || refuse(why, "the result could not be written")) && ok;
}

static int processors(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);

    return count < 1 ? 1 : count > JOBS_MAX ? JOBS_MAX : (int)count;
}

int arena_command(int argc, char **argv)
{
    struct arguments given = {games[0]->name, .think_ms = BOT_UNSET, .elo = {INT_MIN, INT_MIN}};
    struct plan plan = {.seed = BOT_UNSET, .jobs = processors(), .move_ms = 5000};
    const struct flag flags[] = {
        {"game", "GAME", "what they play (default blindsearch)", .text = &given.game},
        {"games", "N", "matches for each pair of entrants, with seats swapped (default 10)",
         .number = &given.games, .min = 1, .max = GAMES_MAX},
        {"gauntlet", NULL, "only the first entrant meets each of the others",
         .on = &given.gauntlet},
        {"ladder", NULL, "each entrant meets only the next", .on = &given.ladder},
        {"sprt", NULL,
         "with two entrants: stop once it is clear which is stronger (--games is then the most, "
         "default 10000)",
         .on = &given.sprt},
        {"elo0", "ELO", "--sprt's H0: the first entrant leads by this much (default -20)",
         .number = &given.elo[0], -SPRT_ELO_MAX, SPRT_ELO_MAX},
        {"elo1", "ELO", "its H1 (default 20)", .number = &given.elo[1], -SPRT_ELO_MAX,
         SPRT_ELO_MAX},
        {"alpha", "P", "its chance of accepting H1 if H0 is true (default 0.05)",
         .text = &given.alpha},
        {"beta", "P", "its chance of accepting H0 if H1 is true (default 0.05)",
         .text = &given.beta},
        {"set", "NAME=VALUE", "a setting of the game; may be repeated", .list = &given.settings},
        {"grid", "FILE", "play every match on this saved grid", .text = &given.grid},
        {"seed", "N", "get the same grids, fleets and choices of the levels as another run",
         .number = &plan.seed, .max = INT_MAX},
        {"think-ms", "MS", "the time for a move of each level", .number = &given.think_ms, .min = 1,
         .max = BOT_THINK_MS_MAX},
        {"move-ms", "MS", "an entrant that takes longer for a move forfeits (default 5000)",
         .number = &plan.move_ms, .min = 1, .max = MOVE_MS_MAX},
        {"jobs", "N", "matches at once (default: one for each processor)", .number = &plan.jobs,
         .min = 1, .max = JOBS_MAX},
        {"logs", "DIR",
         "where logs and standard error go (default: under ~/.local/share/highwave/arena)",
         .text = &given.logs},
        {"continue", "DIR",
         "go on with the run in this folder; give its entrants and options again",
         .text = &given.earlier},
        {"json", NULL, "print the result as JSON", .on = &given.as_json},
        {0},
    };
    const struct command_line command = {
        "highwave-bot arena",
        "ENTRANT ENTRANT... [OPTION]...",
        "Plays bots against each other through a real server, and rates them. An entrant is a "
        "level, or NAME=COMMAND; the shell runs the command with --connect, --match and --name "
        "added. One that crashes, is too slow or sends three illegal moves forfeits that match.\n\n"
        "A command runs as you, and can read all your files, the server's among them.",
        "highwave-bot arena --game laserwars easy medium 'mine=python3 bot.py'",
        flags,
        2,
        ARGUMENTS_MAX,
    };
    struct entrant entrants[ARGUMENTS_MAX];
    struct why why;
    int status = command_parse(&command, argc, argv, &given.entrants);

    if (status != COMMAND_GO_ON)
        return status;
    if (!read_arguments(&given, entrants, &plan, &why))
        return command_misuse(&command, "%s", why.text);
    bool ok = (!given.grid || load_grid(given.grid, &plan, &why)) && run(&given, plan, &why);
    json_decref(plan.settings);
    return ok ? EXIT_SUCCESS : command_failure(&why);
}
