#include "client/app/files/seats.h"
#include "client/app/own_matches.h"
#include "client/cli/commands.h"
#include "client/cli/flags.h"
#include "client/plain/plain.h"
#include "client/tui/tui.h"
#include "common/text.h"

#include <stdlib.h>

/* Changes only the copy in memory. The match saves the new address once it has connected. */
static bool redirect(json_t *saved, const char *address, const char *password_file, struct why *why)
{
    struct server_target server = {0};

    if (address)
        json_object_update_new(saved, json_pack("{ss ss}", "where", "remote", "address", address));
    if (password_file && !server_target_read_password(&server, password_file, why))
        return false;
    if (password_file)
        json_object_set_new(saved, "password", json_string(server.password));
    return true;
}

/* The newest at that address; failing that the newest of all, whose server may have moved there. */
static json_t *newest_on(const struct server_target *server, struct why *why)
{
    json_auto_t *all = seats_list_all(NULL);
    json_t *saved = json_find(all, "address", address_text(&server->address).text);

    return saved ? json_incref(saved) : seats_find(NULL, why);
}

int continue_command(struct app *app, int argc, char **argv)
{
    struct person_flags person = {0};
    const char *server = NULL, *password_file = NULL;
    bool list = false, forget = false;
    const struct flag flags[] = {
        {"list", NULL, "only list your unfinished matches", .on = &list},
        {"forget", NULL, "remove the match CODE from that list", .on = &forget},
        {"server", "HOST[:PORT]",
         "where its server is now, or a server on which you began a match from another device",
         .text = &server},
        PASSWORD_FLAG(password_file),
        PLAIN_FLAG(person.plain),
        {0},
    };
    const struct command_line command = {
        "highwave continue",
        "[CODE] [OPTION]...",
        "Resumes a match or a tournament after an exit or a crash: the newest, unless CODE names "
        "another. If you were hosting it, the server is started again.",
        "highwave continue",
        flags,
        .max_operands = 1,
    };
    struct server_target given;
    struct word_list operands;
    struct why why;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    if (forget && operands.count == 0)
        return command_misuse(&command, "--forget needs the match's CODE");
    if (server && (!server_target_parse(server, &given, &why) ||
                   (password_file && !server_target_read_password(&given, password_file, &why))))
        return command_failure(&why);
    if (list)
        return plain_print_seats(app, server ? &given : NULL, &why) ? EXIT_SUCCESS
                                                                    : command_failure(&why);

    /* The password is then for that match's server, and no other. */
    json_auto_t *named = operands.count ? seats_find(operands.words[0], NULL) : NULL;
    text_clean(given.server_id, sizeof given.server_id, json_text(named, "server_id"));
    if (server && !forget)
        own_matches_update(app, &given);

    json_auto_t *saved =
        server && !operands.count ? newest_on(&given, &why) : seats_find(operands.words[0], &why);
    if (!saved || !redirect(saved, server, password_file, &why))
        return command_failure(&why);
    if (forget)
        return seats_forget(saved, &why) ? EXIT_SUCCESS : command_failure(&why);
    person.name = seats_name(saved);
    if (wants_full_screen(&person)) {
        struct ui *ui = ui_new(app);
        return tui_run(ui, continue_saved(ui, saved, &why) ? NULL : &why);
    }
    if (seats_is_tournament(saved)) {
        struct client_tournament *tournament = client_tournament_continue(app, saved, &why);
        return tournament ? plain_tournament(app, tournament) : command_failure(&why);
    }
    return run_match(app, client_match_continue(app, saved, &why), &person, &why);
}
