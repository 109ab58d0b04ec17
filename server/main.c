/* highwave-server: its command line. */
#include "common/memory.h"
#include "common/os/command_line.h"
#include "common/os/folder.h"
#include "common/os/process.h"
#include "common/text.h"
#include "server/export.h"
#include "server/json_pool.h"
#include "server/service.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WEEK_SECONDS = 7 * 24 * 3600 };

struct arguments {
    struct service_options service;
    const char *listen, *http, *password_file, *backup, *export;
    bool no_discovery, temporary;
    char host_name[NAME_POINTS_MAX + 1];
};

static bool check(struct arguments *given, struct why *why)
{
    struct service_options *service = &given->service;

    if (gethostname(given->host_name, sizeof given->host_name - 1) != 0 && !*given->host_name)
        text_clean(given->host_name, sizeof given->host_name, "highwave");
    service->discovery = !given->no_discovery;
    if (!service->config.name)
        service->config.name =
            text_clean(given->host_name, sizeof given->host_name, given->host_name);
    else if (!text_is_line(service->config.name, NAME_POINTS_MAX))
        return refuse(why, "--name takes 1 to %d characters", NAME_POINTS_MAX);
    if (service->config.data && !*service->config.data)
        return refuse(why, "--data needs a folder");
    if (given->temporary && (service->config.data || given->backup || given->export))
        return refuse(why, "--temporary does not go with --data, --backup or --export");
    if (service->http_names.count > 0 && !given->http)
        return refuse(why, "--http-name needs --http");
    for (int i = 0; i < service->http_names.count; i++)
        if (!*service->http_names.words[i] || strpbrk(service->http_names.words[i], ":/* "))
            return refuse(why, "--http-name takes a bare name, such as games.example.org");
    return address_parse(given->listen, GAME_PORT, &service->listen, why) &&
           (!given->http || address_parse(given->http, WEB_PORT, &service->http, why));
}

static int parse(int argc, char **argv, struct arguments *given)
{
    struct server_config *config = &given->service.config;
    const struct flag flags[] = {
        {"listen", "HOST:PORT",
         "where to accept players; * is every address, and port 0 a free one (default *:7455)",
         .text = &given->listen},
        {"http", "HOST:PORT", "also serve the browser client there, such as '*:7456'",
         .text = &given->http},
        {"http-name", "NAME",
         "let browsers reach it by this name too, besides its addresses, localhost and this "
         "machine's name; may be repeated",
         .list = &given->service.http_names},
        {"data", "DIR",
         "where matches and players are kept (default ~/.local/share/highwave/server)",
         .text = &config->data},
        {"temporary", NULL, "keep them only until the server stops", .on = &given->temporary},
        {"name", "NAME", "what the LAN sees it as (default: this machine's name)",
         .text = &config->name},
        {"password-file", "FILE", "ask everyone for the password in its first line",
         .text = &given->password_file},
        {"grace", "SECONDS", "how long a player may be away; 0 for no limit (default 60)",
         .number = &config->grace_seconds, 0, WEEK_SECONDS},
        {"max-wait", "SECONDS",
         "how long a move may take in a match with no clock; 0 for no limit (default 1800)",
         .number = &config->max_wait_seconds, 0, WEEK_SECONDS},
        {"max-connections", "N", "default 1000", .number = &config->max_connections, 1, 1000000},
        {"no-discovery", NULL, "do not answer those who look for servers on the LAN",
         .on = &given->no_discovery},
        {"limit-loopback", NULL, "hold loopback peers to the limits too, as behind a tunnel",
         .on = &config->limit_loopback},
        {"backup", "FILE", "copy the database, even while a server runs, and exit",
         .text = &given->backup},
        {"export", "DIR", "write each finished match's log, even while a server runs, and exit",
         .text = &given->export},
        {"child", "LOG", "for programs that run it: log to LOG, and stop when standard input ends",
         .text = &given->service.child_log},
        {0},
    };
    const struct command_line command = {
        "highwave-server", "[OPTION]...",
        "Hosts matches of highwave until it is stopped, and takes them up again when it is next "
        "started. It prints its address, and logs to standard error.",
        "highwave-server --http '*:7456' --grace 1800", flags};
    struct why why;

    *config = (struct server_config){
        .grace_seconds = 60, .max_wait_seconds = 1800, .max_connections = 1000};
    given->listen = "*";
    int status = command_parse(&command, argc, argv, NULL);
    if (status == COMMAND_GO_ON && !check(given, &why))
        return command_misuse(&command, "%s", why.text);
    return status;
}

static bool back_up(const char *data, const char *path, struct why *why)
{
    struct store *store = store_open(data, STORE_BACKUP, why);
    bool ok = store && store_backup(store, path, why);

    if (ok)
        printf("copied the database to %s\n", path);
    store_close(store);
    return ok;
}

static bool export_to(const char *data, const char *folder, struct why *why)
{
    struct store *store = store_open(data, STORE_READ, why);
    int written;
    bool ok = store && export_logs(store, folder, &written, why);

    if (ok)
        printf("wrote %d new log%s to %s\n", written, written == 1 ? "" : "s", folder);
    store_close(store);
    return ok;
}

static bool serve(const struct arguments *given, struct why *why)
{
    struct service_options options = given->service;
    char *password = NULL;

    if (given->password_file && !(password = secret_read_file(given->password_file, why)))
        return false;
    options.config.password = password;
    bool ok = service_run(&options, why);
    free(password);
    return ok;
}

static bool run(const struct arguments *given, struct why *why)
{
    const char *data = given->service.config.data;

    if (!given->backup && !given->export)
        return serve(given, why);
    return (!given->backup || back_up(data, given->backup, why)) &&
           (!given->export || export_to(data, given->export, why));
}

int main(int argc, char **argv)
{
    struct arguments given = {0};
    struct why why = {""};

    process_begin();
    int status = parse(argc, argv, &given);
    if (status != COMMAND_GO_ON)
        return process_end(status);
    json_pool_install();

    const char *chosen = given.service.config.data;
    char *data = given.temporary ? folder_make_temporary(&why)
                 : chosen        ? xstrdup(chosen)
                                 : user_path(USER_DATA, "server");
    given.service.config.data = data;
    bool ok = data && run(&given, &why);
    if (data && given.temporary)
        folder_remove(data);
    free(data);
    status = ok ? EXIT_SUCCESS : command_failure(&why);
    return !ok && given.service.child_log && why.kind ? CHILD_EXIT_KINDS + (int)why.kind : status;
}
