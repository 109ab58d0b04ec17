/* highwave-server: its command line. */
#include "common/memory.h"
#include "common/os/command_line.h"
#include "common/os/folder.h"
#include "common/os/process.h"
#include "common/text.h"
#include "proto/server_flags.h"
#include "server/export.h"
#include "server/json_pool.h"
#include "server/results.h"
#include "server/service.h"

#include <stdlib.h>
#include <unistd.h>

struct arguments {
    struct server_flags flags;
    struct service_options service;
    const char *backup, *export, *answer;
    char host_name[NAME_POINTS_MAX + 1];
};

static const char *machine_name(char name[NAME_POINTS_MAX + 1])
{
    if (gethostname(name, NAME_POINTS_MAX) != 0 && !*name)
        return "highwave";
    return text_clean(name, NAME_POINTS_MAX + 1, name);
}

/* Checks the flags, and fills in `service` from them. */
static bool check(struct arguments *given, struct why *why)
{
    const struct server_flags *flags = &given->flags;
    struct service_options *service = &given->service;

    if (flags->temporary && (flags->data || given->backup || given->export || given->answer))
        return refuse(why, "--temporary does not go with --data, --backup, --export or --answer");
    service->config = (struct server_config){
        .name = flags->name ? flags->name : machine_name(given->host_name),
        .grace_seconds = flags->grace_seconds,
        .max_wait_seconds = flags->max_wait_seconds,
        .max_connections = flags->max_connections,
        .max_growth_mib = flags->max_growth_mib,
        .retention = {flags->prune_guest_days, flags->prune_private_days},
        .public_url = flags->public_url ? service->web.public_url.whole.text : NULL,
        .limit_loopback = flags->limit_loopback,
        .require_tls = flags->require_tls,
        .is_temporary = flags->temporary,
    };
    service->web.names = flags->http_names;
    service->web.trusted_proxies = flags->trusted_proxies;
    service->tls_cert = flags->tls_cert;
    service->tls_key = flags->tls_key;
    service->discovery = !flags->no_discovery;
    return server_flags_check(flags, "name", why) &&
           public_url_parse(flags->public_url, &service->web.public_url, why) &&
           address_parse(flags->listen ? flags->listen : "*", GAME_PORT, &service->listen, why) &&
           (!flags->http ||
            address_parse(flags->http, WEB_PORT, &service->web_ports[PORT_HTTP], why)) &&
           (!flags->https ||
            address_parse(flags->https, HTTPS_PORT, &service->web_ports[PORT_HTTPS], why));
}

static int parse(int argc, char **argv, struct arguments *given)
{
    const struct flag flags[] = {
        SERVER_FLAGS(given->flags, "name"),
        {"backup", "FILE", "copy the database, even while a server runs, and exit",
         .text = &given->backup},
        {"export", "DIR", "write each finished match's log, even while a server runs, and exit",
         .text = &given->export},
        {"answer", "REQUEST",
         "for programs that run it: answer a request for results from the data folder, and exit",
         .text = &given->answer},
        {"child", "LOG", "for programs that run it: log to LOG, and stop when standard input ends",
         .text = &given->service.child_log},
        {0},
    };
    const struct command_line command = {
        "highwave-server", "[OPTION]...",
        "Hosts matches of highwave until it is stopped, and resumes them when it is next "
        "started. It prints its address, and logs to standard error.",
        "highwave-server --http '*:7456' --grace 1800", flags};
    struct why why;

    given->flags = SERVER_FLAGS_UNSET;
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
        printf("wrote %s to %s\n", text_count(written, "new log").text, folder);
    store_close(store);
    return ok;
}

static bool answer_from(const char *data, const char *request, struct why *why)
{
    struct store *store = store_open(data, STORE_READ, why);
    bool ok = store && results_print_stored(store, request, why);

    store_close(store);
    return ok;
}

static bool serve(const struct arguments *given, struct why *why)
{
    struct service_options options = given->service;
    char *password = NULL;

    if (given->flags.password_file &&
        !(password = secret_read_file(given->flags.password_file, why)))
        return false;
    options.config.password = password;
    bool ok = service_run(&options, why);
    free(password);
    return ok;
}

static bool run(const struct arguments *given, struct why *why)
{
    const char *data = given->service.config.data;

    if (!given->backup && !given->export && !given->answer)
        return serve(given, why);
    return (!given->backup || back_up(data, given->backup, why)) &&
           (!given->export || export_to(data, given->export, why)) &&
           (!given->answer || answer_from(data, given->answer, why));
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

    const char *chosen = given.flags.data;
    char *data = given.flags.temporary ? folder_make_temporary(&why)
                 : chosen              ? xstrdup(chosen)
                                       : user_path(USER_DATA, "server");
    given.service.config.data = data;
    bool ok = data && run(&given, &why);
    if (data && given.flags.temporary)
        folder_remove(data);
    free(data);
    status = ok ? EXIT_SUCCESS : command_failure(&why);
    return !ok && given.service.child_log && why.kind ? CHILD_EXIT_KINDS + (int)why.kind : status;
}
