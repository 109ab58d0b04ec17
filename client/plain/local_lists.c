/* What this computer has or has found: servers on the LAN, logs and seats. */
#include "client/app/files/logs.h"
#include "client/app/files/seats.h"
#include "client/app/own_matches.h"
#include "client/app/words.h"
#include "client/plain/plain.h"
#include "client/plain/print.h"
#include "common/os/shell.h"

#include <stdlib.h>

void plain_print_servers(const struct lan_search *search)
{
    for (int i = 0; i < search->count; i++) {
        const struct found_server *server = &search->servers[i];
        say("%d. %s at %s: %s", i + 1, server->notice.name, address_text(&server->address).text,
            words_server(&server->notice).text);
    }
}

/* `shown` has the paths that were printed before. */
static void say_new_logs(const char *folder, json_t *shown)
{
    json_auto_t *logs = logs_list(folder);
    const json_t *log;
    size_t i;

    json_array_foreach (logs, i, log) {
        if (json_object_get(shown, json_text(log, "path")))
            continue;
        char *path = shell_quote(json_text(log, "path"));
        json_object_set_new_nocheck(shown, json_text(log, "path"), json_true());
        say("%s  %-11s  %s; %s%s%s", words_date(json_text(log, "started")).text, words_game(log),
            words_players(log).text, words_outcome(log).text,
            *json_text(log, "cause") ? ": the loser " : "", json_text(log, "cause"));
        say("    %s", path);
        free(path);
    }
    fflush(stdout);
}

void plain_print_logs(const char *folder)
{
    json_auto_t *shown = json_object();

    say_new_logs(folder, shown);
    if (folder)
        return;
    struct log_export export = logs_export_begin(NULL);
    logs_export_end(&export, true);
    say_new_logs(NULL, shown);
    if (json_object_size(shown) == 0)
        say("No match has been played or hosted here yet.");
}

bool plain_print_seats(struct app *app, const struct server_target *server, struct why *why)
{
    own_matches_update(app, server);

    json_auto_t *list = seats_list_all(why);
    const json_t *saved;
    size_t i;
    json_array_foreach (list, i, saved)
        say("%.16s  %s", json_text(saved, "match"), own_matches_describe(app, saved).text);
    if (list && json_array_size(list) == 0)
        say("You have no unfinished match.");
    return list != NULL;
}
