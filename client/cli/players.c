#include "client/app/files/keys.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/flags.h"
#include "client/net/destination.h"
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

struct server_flags {
    const char *server, *password_file, *fingerprint, *host_key_file;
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

static bool find_target(struct app *app, const struct server_flags *given,
                        struct server_target *server, struct why *why)
{
    if (!given->server)
        return app_solo(app, server, why) &&
               (server->kind == SERVER_SOLO ||
                refuse(why, "another highwave is playing on this computer, and has its records; "
                            "use that one's menu, or end it first"));
    return server_target_parse(given->server, server, why) &&
           destination_expect(&server->address, given->fingerprint, why) &&
           (!given->password_file ||
            server_target_read_password(server, given->password_file, why)) &&
           (!given->host_key_file ||
            server_target_read_host_key(server, given->host_key_file, why)) &&
           connect_with_password(app, server, why);
}

int players_command(struct app *app, int argc, char **argv)
{
    struct person_flags person = {0};
    struct server_flags given = {0};
    const char *game = NULL;
    const struct flag flags[] = {
        {"server", "HOST[:PORT]", "whose records (default: those of play on this computer)",
         .text = &given.server},
        PASSWORD_FLAG(given.password_file),
        FINGERPRINT_FLAG(given.fingerprint),
        {"host-key", "FILE", "host.key from the server's data folder, which proves the host",
         .text = &given.host_key_file},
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
        "import FILE: take them in there",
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
    if (!check_verb(&operands, &why) || (game && !(request.game = game_find(game, &why))))
        return command_misuse(&command, "%s", why.text);
    if (!given.server && (given.password_file || given.host_key_file))
        return command_misuse(&command, "--password-file and --host-key need --server");
    if (!given.server && given.fingerprint)
        return command_misuse(&command, "--fingerprint needs --server");
    if (text_equal(word[0], "export"))
        return report_keys(keys_export(word[1], word[2], &why), "written; keep the file secret",
                           &why);
    if (text_equal(word[0], "import"))
        return report_keys(keys_import(word[1], &why), "taken in", &why);
    if (!find_target(app, &given, &server, &why))
        return command_failure(&why);
    if (operands.count == 0 && !game && wants_full_screen(&person)) {
        struct ui *ui = ui_new(app);
        lan_show_players(ui, &server);
        return tui_run(ui, NULL);
    }
    return plain_records(app, &server, &request);
}
