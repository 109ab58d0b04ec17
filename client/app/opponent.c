#include "client/app/opponent.h"

#include "common/os/file.h"
#include "common/os/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool spawn(struct opponent *opponent, const struct client_match *match, const char *entrant,
                  struct why *why)
{
    char *program = process_sibling("highwave-bot");
    const struct phrase address = address_text(&match->server.address);
    const char *const argv[] = {
        program,           "serve",     "--child",    "--password-file=/dev/stdin",
        "--move-ms=60000", "--connect", address.text, "--game",
        match->game->name, "--match",   match->code,  "--",
        entrant,           NULL};
    int password = process_input(match->server.password, strlen(match->server.password), why);
    int log = opponent->log_path
                  ? open(opponent->log_path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC,
                         FILE_PRIVATE)
                  : -1;

    if (password >= 0) {
        opponent->process = process_start(
            argv, (struct child_streams){password, CHILD_NULL, log < 0 ? CHILD_NULL : log}, why);
        close(password);
    }
    if (log >= 0)
        close(log);
    free(program);
    return opponent->process > 0;
}

struct client_match *opponent_start(struct opponent *opponent, struct app *app, const char *entrant,
                                    const struct setup *setup, struct why *why)
{
    struct server_target server;

    app->wants_nothing_kept = true;
    opponent->log_path = app_log_path("against.log");

    struct client_match *match =
        app_solo(app, &server, why) ? client_match_create(app, &server, setup, why) : NULL;
    while (match && match->phase == CLIENT_CONNECTING)
        event_base_loop(app->base, EVLOOP_ONCE);
    if (match && match->phase == CLIENT_FAILED)
        *why = match->error;
    else if (match && spawn(opponent, match, entrant, why))
        return match;
    client_match_close(match);
    return NULL;
}

char *opponent_stop(struct opponent *opponent)
{
    struct stat status;

    if (opponent->process > 0)
        kill(opponent->process, SIGTERM);
    process_wait(opponent->process);
    if (opponent->process > 0 && opponent->log_path && stat(opponent->log_path, &status) == 0 &&
        status.st_size > 0)
        return opponent->log_path;
    free(opponent->log_path);
    return NULL;
}
