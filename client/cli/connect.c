#include "client/cli/connect.h"

#include "client/app/lobby.h"
#include "client/plain/plain.h"

#include <unistd.h>

enum { PASSWORD_TRIES = 3 };

bool connect_by_discovery(struct app *app, struct address *only, struct why *why)
{
    struct lan_search *search = lan_search_start(app->base, NULL, NULL, why);

    if (!search)
        return false;
    while (!search->done)
        event_base_loop(app->base, EVLOOP_ONCE);
    int count = search->count;
    plain_print_servers(search);
    fflush(stdout);
    if (only)
        *only = search->servers[0].address;
    lan_search_free(search);
    if (count == 0)
        return refuse(why, "no server on the LAN answered. " LAN_SEARCH_ADVICE);
    return !only || count == 1 || refuse(why, "there are %d servers; give one's address", count);
}

bool connect_with_password(struct app *app, struct server_target *server, struct why *why)
{
    for (int tries = 0; !app->is_scripted && (tries || !*server->password); tries++) {
        struct lobby *lobby = lobby_open(app, server, NULL, NULL, why);
        if (!lobby)
            return false;
        while (lobby->status == LINK_CONNECTING)
            event_base_loop(app->base, EVLOOP_ONCE);
        bool failed = lobby->status == LINK_FAILED, ask = failed && lobby->wants_password;
        why_set(why, "%s", lobby->error.text);
        lobby_close(lobby);
        if (!ask || tries == PASSWORD_TRIES)
            return !failed;
        const char *typed = getpass(tries ? "That is not it. Password: " : "Password: ");
        snprintf(server->password, sizeof server->password, "%s", typed ? typed : "");
    }
    return true;
}
