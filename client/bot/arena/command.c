/* highwave-bot arena: its arguments and its output. */
#include "client/bot/arena/tournament.h"
#include "client/bot/commands.h"
#include "common/bot_options.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/command_line.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "common/os/secret.h"
#include "common/text.h"
#include "proto/frame.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GAMES_MAX = 50000, MOVE_MS_MAX = 3600000, DIGITS = 6 };

struct arguments {
    const char *game, *grid, *logs;
    struct word_list settings, entrants;
    bool as_json;
    int think_ms, seed;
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

static bool add_setting(json_t *settings, const struct game *game, const char *text,
                        struct why *why)
{
    const char *equals = strchr(text, '=');

    if (!equals)
        return refuse(why, "--set takes NAME=VALUE, not '%.40s'", text);

    const struct phrase name = text_format("%.*s", (int)(equals - text), text);
    const struct setting *setting = setting_find(game, name.text, why);
    return setting && json_object_set_new(settings, setting->name,
                                          setting_parse(setting, equals + 1, why)) == 0;
}

static bool read_settings(const struct arguments *given, struct tournament *tournament,
                          struct why *why)
{
    json_auto_t *settings = json_object();

    for (int i = 0; i < given->settings.count; i++)
        if (!add_setting(settings, tournament->game, given->settings.words[i], why))
            return false;
    if (given->grid && !settings_start(tournament->game))
        return refuse(why, "%s has no saved grids", tournament->game->title);
    tournament->settings = settings_complete(tournament->game, settings, why);
    return tournament->settings != NULL;
}

static bool read_arguments(const struct arguments *given, struct entrant *entrants,
                           struct tournament *tournament, struct why *why)
{
    struct rng unpredictable = secret_rng();

    if (tournament->gauntlet && tournament->ladder)
        return refuse(why, "give --gauntlet or --ladder, not both");
    tournament->seed = given->seed == BOT_UNSET ? rng_next(&unpredictable) : (uint64_t)given->seed;
    tournament->entrants = entrants;
    tournament->entrant_count = given->entrants.count;
    return (tournament->game = game_find(given->game, why)) &&
           read_entrants(given, tournament->game, entrants, why) &&
           read_settings(given, tournament, why);
}

static bool load_grid(const char *path, struct tournament *tournament, struct why *why)
{
    json_auto_t *settings = json_copy(tournament->settings);
    json_t *grid = file_read_json(path, SERVER_LINE_MAX, why);

    if (!grid)
        return false;
    json_object_set_new(settings, settings_start(tournament->game)->name, grid);
    json_replace(&tournament->settings, settings_complete(tournament->game, settings, why));
    return tournament->settings || refuse_in(why, "%s: ", path);
}

static char *new_folder_name(void)
{
    struct timestamp now = clock_timestamp();

    return user_path(USER_DATA,
                     text_format("arena/%.13s%.2s%s", now.text, now.text + 14, now.text + 17).text);
}

static void print_result(const struct tournament *tournament, struct standings *standings,
                         bool as_json)
{
    char folder[PATH_MAX];

    text_clean(folder, sizeof folder, tournament->folder);
    standings_rate(standings);
    if (as_json) {
        json_auto_t *result = json_pack("{ss ss}", "game", tournament->game->name, "logs", folder);
        json_object_update_new(result, standings_json(standings));
        json_dumpf(result, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
        putchar('\n');
    } else {
        printf("%s\n\n", tournament->game->title);
        standings_print(standings, stdout);
        printf("\nThe logs are in %s\n", folder);
    }
}

static bool hold(const struct arguments *given, struct tournament tournament, struct why *why)
{
    char *folder = given->logs ? xstrdup(given->logs) : new_folder_name();
    struct standings standings;
    int played = 0;

    tournament.folder = folder;
    standings_start(&standings, tournament.entrants, tournament.entrant_count);
    bool ok = folder_make(folder, why) && tournament_run(&tournament, &standings, why);
    for (int i = 0; i < standings.count; i++)
        played += tally_matches(standings.of[i].total);
    if (played > 0)
        print_result(&tournament, &standings, given->as_json);
    standings_clear(&standings);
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
    struct arguments given = {games[0]->name, .think_ms = BOT_UNSET, .seed = BOT_UNSET};
    struct tournament tournament = {.games = 10, .jobs = processors(), .move_ms = 5000};
    const struct flag flags[] = {
        {"game", "GAME", "what they play (default blindsearch)", .text = &given.game},
        {"games", "N", "matches for each pair of entrants, with seats swapped (default 10)",
         .number = &tournament.games, .min = 1, .max = GAMES_MAX},
        {"gauntlet", NULL, "only the first entrant meets each of the others",
         .on = &tournament.gauntlet},
        {"ladder", NULL, "each entrant meets only the next", .on = &tournament.ladder},
        {"set", "NAME=VALUE", "a setting of the game; may be repeated", .list = &given.settings},
        {"grid", "FILE", "play every match on this saved grid", .text = &given.grid},
        {"seed", "N", "get the same random grids as another run", .number = &given.seed,
         .max = INT_MAX},
        {"think-ms", "MS", "the time for a move of each level", .number = &given.think_ms, .min = 1,
         .max = BOT_THINK_MS_MAX},
        {"move-ms", "MS", "an entrant that takes longer for a move forfeits (default 5000)",
         .number = &tournament.move_ms, .min = 1, .max = MOVE_MS_MAX},
        {"jobs", "N", "matches at once (default: one for each processor)",
         .number = &tournament.jobs, .min = 1, .max = JOBS_MAX},
        {"logs", "DIR", "where logs and forfeits go (default: under ~/.local/share/highwave/arena)",
         .text = &given.logs},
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
    if (!read_arguments(&given, entrants, &tournament, &why))
        return command_misuse(&command, "%s", why.text);
    bool ok =
        (!given.grid || load_grid(given.grid, &tournament, &why)) && hold(&given, tournament, &why);
    json_decref(tournament.settings);
    return ok ? EXIT_SUCCESS : command_failure(&why);
}
