#include "client/app/files/keys.h"
#include "client/cli/commands.h"
#include "client/cli/results.h"
#include "client/plain/plain.h"
#include "client/tui/lan/lan.h"
#include "client/tui/tui.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>

static const struct verb {
    const char *name, *operands;
    int count;
} verbs[] = {
    {"list", "nothing", 0},     {"add", "NAME", 1},    {"delete", "NAME", 1},
    {"matches", "NAME", 1},     {"code", "NAME", 1},   {"redeem", "CODE NAME", 2},
    {"export", "NAME FILE", 2}, {"import", "FILE", 1},
};

static bool check_verb(const struct word_list *operands, struct why *why)
{
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++)
        if (text_equal(verb->name, operands->words[0]))
            return operands->count == 1 + verb->count ||
                   refuse(why, "%s takes %s", verb->name, verb->operands);
    return operands->count == 0 || refuse(why, "there is no action '%s'", operands->words[0]);
}

static int report_keys(int count, const char *outcome, const struct why *why)
{
    if (count == 0)
        return command_failure(why);
    printf("%s %s.\n", text_count(count, "key").text, outcome);
    return EXIT_SUCCESS;
}

static bool find_target(struct app *app, const struct results_flags *given,
                        struct server_target *server, struct why *why)
{
    if (!given->server)
        return app_solo(app, server, why) &&
               (server->kind == SERVER_SOLO ||
                refuse(why, "another highwave is playing on this computer, and has its records; "
                            "use that one's menu, or end it first"));
    return results_flags_server(app, given, server, why);
}

/* Each game's players go into `rows`, or as text straight out under a title. */
static bool gather(struct results_source *source, const char *title, const struct game *only,
                   json_t *rows, struct why *why)
{
    for (const struct game *const *game = games; *game; game++) {
        if (only && only != *game)
            continue;
        json_auto_t *players = results_records(source, *game, why);
        if (!players)
            return false;
        if (rows)
            results_add_records(rows, results_origin(source), *game, players);
        else
            results_say_records((*game)->title, title ? title : results_origin(source), players);
    }
    return true;
}

/* Play against the computer and hosted play have a data folder each. */
static bool gather_own(const struct game *only, json_t *rows, struct why *why)
{
    static const char *const folders[][2] = {{"solo", "this computer"},
                                             {"server", "the server that you host"}};
    bool ok = true, any = false;

    for (size_t i = 0; ok && i < COUNT_OF(folders); i++) {
        struct results_source source = {.folder = results_own_folder(folders[i][0])};
        any |= source.folder != NULL;
        ok = !source.folder || gather(&source, folders[i][1], only, rows, why);
        results_close(&source);
    }
    for (const struct game *const *game = games; !any && !rows && *game; game++)
        if (!only || only == *game)
            results_say_records((*game)->title, folders[0][1], NULL);
    return ok;
}

static bool list_records(struct app *app, const struct results_flags *given,
                         const struct game *only, struct why *why)
{
    enum table_format format = results_flags_format(given);
    json_auto_t *rows = format == TABLE_TEXT ? NULL : json_array();
    struct results_source source = {0};
    bool ok = given->server || given->data ? results_flags_open(app, given, &source, why) &&
                                                 gather(&source, NULL, only, rows, why)
                                           : gather_own(only, rows, why);

    results_close(&source);
    if (ok && rows)
        results_print_records(rows, format);
    return ok;
}

int players_command(struct app *app, int argc, char **argv)
{
    struct person_flags person = {0};
    struct results_flags given = {0};
    const char *game = NULL;
    const struct flag flags[] = {
        RESULTS_FLAGS(given),
        {"game", "GAME", "list only that game's records", .text = &game},
        PLAIN_FLAG(person.plain),
        {0},
    };
    const struct command_line command = {
        "highwave players",
        "[ACTION] [OPTION]...",
        "Shows and changes a server's player records. A recorded name belongs to a key, which is "
        "made and kept for you. The actions are:\n\n"
        "list: wins, losses, draws, streak, mean length and rating\n"
        "add NAME: record the matches that you play under that name\n"
        "delete NAME: for its owner or the host\n"
        "matches NAME: their past matches\n"
        "code NAME: for the host, a one-time code for a name whose key is lost\n"
        "redeem CODE NAME: get a new key with that code\n"
        "export NAME FILE: write a name's keys to a file, for another computer\n"
        "import FILE: import them on that computer",
        "highwave players add mo --server 192.168.1.20",
        flags,
        .max_operands = 3,
    };
    struct word_list operands;
    struct server_target server;
    struct why why;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    const char *const *word = operands.words;
    bool redeeming = text_equal(word[0], "redeem");
    struct records_request request = {word[0], word[1 + redeeming], redeeming ? word[1] : NULL};
    const struct game *only = NULL;
    if (!check_verb(&operands, &why) || !results_flags_check(&given, &why) ||
        (game && !(only = game_find(game, &why))))
        return command_misuse(&command, "%s", why.text);
    bool lists = operands.count == 0 || text_equal(word[0], "list");
    bool wants_table = given.data || given.json || given.csv;
    if (wants_table && !lists)
        return command_misuse(&command, "--data, --json and --csv go with list");
    if (lists && (operands.count || game || wants_table || !wants_full_screen(&person)))
        return list_records(app, &given, only, &why) ? EXIT_SUCCESS : command_failure(&why);
    if (text_equal(word[0], "export"))
        return report_keys(keys_export(word[1], word[2], &why), "written; keep the file secret",
                           &why);
    if (text_equal(word[0], "import"))
        return report_keys(keys_import(word[1], &why), "imported", &why);
    if (!find_target(app, &given, &server, &why))
        return command_failure(&why);
    if (lists) {
        struct ui *ui = ui_new(app);
        lan_show_players(ui, &server);
        return tui_run(ui, NULL);
    }
    return plain_records(app, &server, &request);
}
