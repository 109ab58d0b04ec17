#include "client/app/server_target.h"

#include "client/net/destination.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

bool server_target_parse(const char *text, struct server_target *server, struct why *why)
{
    struct destination destination;
    bool ok = destination_parse(text, &destination, why);

    *server = (struct server_target){SERVER_REMOTE, destination.address};
    return ok;
}

struct phrase server_target_name(const struct server_target *server)
{
    return *server->server_name ? text_format("%s", server->server_name)
                                : address_text(&server->address);
}

bool server_target_is_private(const struct server_target *server)
{
    return server->kind == SERVER_SOLO || server->kind == SERVER_TEMPORARY;
}

static bool read_secret(char *secret, size_t size, const char *path, struct why *why)
{
    char *line = secret_read_file(path, why);

    if (!line)
        return false;
    bool fits = snprintf(secret, size, "%s", line) < (int)size;
    free(line);
    return fits || refuse(why, "the first line of %s is over %zu bytes long", path, size - 1);
}

bool server_target_read_password(struct server_target *server, const char *path, struct why *why)
{
    return read_secret(server->password, sizeof server->password, path, why);
}

bool server_target_read_host_key(struct server_target *server, const char *path, struct why *why)
{
    return read_secret(server->host_key, sizeof server->host_key, path, why);
}

bool server_target_read_host_key_in(struct server_target *server, const char *data, struct why *why)
{
    char *path = xformat("%s/host.key", data);
    bool ok = server_target_read_host_key(server, path, why);

    free(path);
    return ok;
}

static struct phrase page_of(const struct server_target *server, const json_t *welcome)
{
    struct address web = server->address;

    if (*json_text(welcome, "public_url"))
        return text_format("%s", json_text(welcome, "public_url"));
    web.port = web.is_web ? web.port : json_int(welcome, "web_port", 0);
    web.is_web = true;
    return web.port ? address_text(&web) : (struct phrase){""};
}

void server_target_welcomed(struct server_target *server, const json_t *welcome)
{
    const char *name = json_text(welcome, "server_name");

    server->page = page_of(server, welcome);
    server->revision = json_int(welcome, "revision", 1);
    server->grace_seconds = json_int(welcome, "grace_seconds", 0);
    text_clean(server->server_id, sizeof server->server_id, json_text(welcome, "server_id"));
    text_clean(server->server_name, sizeof server->server_name,
               *name ? name : server->address.host);
}
