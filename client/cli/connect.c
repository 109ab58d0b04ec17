#include "client/cli/connect.h"

#include "client/app/lobby.h"
#include "client/net/interfaces.h"
#include "client/plain/plain.h"
#include "common/os/folder.h"
#include "proto/serving_file.h"

#include <openssl/evp.h>
#include <stdlib.h>

enum { PASSWORD_TRIES = 3 };

static const char SYSTEM_DATA[] = "/var/lib/highwave"; /* of the systemd unit */

static bool find_in_folder(const char *folder, struct server_target *server, struct address *web,
                           struct why *why)
{
    struct serving serving;

    if (!serving_file_read(folder, &serving, why))
        return false;
    *server = (struct server_target){SERVER_HOSTED, serving.listen}; /* so that no old pin counts */
    if (address_is_wildcard(serving.listen.host))
        text_clean(server->address.host, sizeof server->address.host, "127.0.0.1");
    *web = serving.http;
    if (address_is_wildcard(web->host) && interfaces_addresses(web, 1, false) == 0)
        text_clean(web->host, sizeof web->host, "127.0.0.1");
    web->port = serving.http.port;
    return server_target_read_host_key_in(server, folder, why);
}

bool connect_find_own_server(const char *data, struct server_target *server, struct address *web,
                             struct why *why)
{
    if (data)
        return find_in_folder(data, server, web, why);

    char *usual = user_path(USER_DATA, "server");
    bool ok =
        find_in_folder(usual, server, web, why) || find_in_folder(SYSTEM_DATA, server, web, NULL);
    if (!ok)
        why_append(why, "; name another with --data, or with --server and --host-key");
    free(usual);
    return ok;
}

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
        if (EVP_read_pw_string(server->password, sizeof server->password - 1,
                               tries ? "That is not it. Password: " : "Password: ", false) != 0)
            return refuse(why, "no password was given");
    }
    return true;
}
