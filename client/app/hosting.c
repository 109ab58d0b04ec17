#include "client/app/hosting.h"

#include "client/app/files/logs.h"
#include "client/app/lobby.h"
#include "client/net/interfaces.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/folder.h"
#include "common/os/loop.h"
#include "common/os/shell.h"
#include "common/text.h"
#include "proto/public_url.h"
#include "proto/serving_file.h"

#include <stdlib.h>

enum { RESTARTS_MAX = 5, STATUS_WAIT_MS = 1000 };

static bool launch(struct hosting *hosting, struct why *why)
{
    json_auto_t *list = host_options_arguments(hosting->options);
    const char **arguments = xcalloc(json_array_size(list) + 1, sizeof *arguments);
    char *log_path = app_log_path("host.log");

    for (size_t i = 0; i < json_array_size(list); i++)
        arguments[i] = json_string_value(json_array_get(list, i));
    bool ok =
        local_server_start(&hosting->child, arguments, hosting->server.password, log_path, why);
    free(log_path);
    free((void *)arguments);
    return ok;
}

/* Called when the server closes its end of the pipe, which means that it has died. */
static void on_death(evutil_socket_t lifeline, short what, void *argument)
{
    struct hosting *hosting = argument;

    (void)lifeline, (void)what;
    local_server_stop(&hosting->child);
    if (++hosting->restarts > RESTARTS_MAX || !launch(hosting, NULL))
        return;
    event_assign(hosting->death, event_get_base(hosting->death), hosting->child.lifeline, EV_READ,
                 on_death, hosting);
    event_add(hosting->death, NULL);
}

/* A port that the system picked must be the same when the server is started again. */
static void keep_port(json_t *options, const char *key, int port)
{
    struct address address;

    if (!address_parse(json_text(options, key), port, &address, NULL))
        return;
    address.port = port;
    json_object_set_new(options, key, json_string(address_text(&address).text));
}

void hosting_find_addresses(struct hosting *hosting)
{
    const struct address *bound = &hosting->child.address;
    bool any_v4 = text_equal(bound->host, "0.0.0.0");
    bool any = address_is_wildcard(bound->host);

    serving_file_update_fingerprint(json_text(hosting->options, "data"),
                                    &hosting->child.address.fingerprint);
    hosting->server.address = any ? (struct address){"127.0.0.1", bound->port} : *bound;
    hosting->server.address.fingerprint = bound->fingerprint;
    hosting->address_count =
        any ? interfaces_addresses(hosting->addresses, HOST_ADDRESSES_MAX, !any_v4) : 0;
    hosting->offline = hosting->address_count == 0 && any;
    if (hosting->address_count == 0)
        hosting->addresses[hosting->address_count++] = hosting->server.address;
    for (int i = 0; i < hosting->address_count; i++)
        hosting->addresses[i].port = bound->port;
}

/* The folder is this program's, which needs the host's key from it and may restart the server. */
static bool make_temporary_folder(json_t *options, struct why *why)
{
    char *folder = folder_make_temporary(why);

    json_object_set_new(options, "data", json_string(folder));
    bool ok = folder && (*json_text(options, "data") || refuse(why, "TMPDIR must be UTF-8 text"));
    free(folder);
    return ok;
}

static bool start(struct hosting *hosting, struct why *why)
{
    const char *password_file = json_text(hosting->options, "password-file");

    if ((*password_file && !server_target_read_password(&hosting->server, password_file, why)) ||
        (hosting_is_temporary(hosting) && !make_temporary_folder(hosting->options, why)) ||
        !launch(hosting, why))
        return false;
    keep_port(hosting->options, "listen", hosting->child.address.port);
    keep_port(hosting->options, "http", hosting->child.web_port);
    hosting_find_addresses(hosting);
    return server_target_read_host_key_in(&hosting->server, json_text(hosting->options, "data"),
                                          why);
}

static void release(struct hosting *hosting)
{
    if (hosting->death)
        event_free(hosting->death);
    local_server_stop(&hosting->child);
    if (hosting_is_temporary(hosting) && *json_text(hosting->options, "data"))
        folder_remove(json_text(hosting->options, "data"));
    json_decref(hosting->options);
    free(hosting);
}

bool hosting_start_saved(struct app *app, const json_t *options, const char *password,
                         struct why *why)
{
    if (app->hosting)
        return true;

    struct hosting *hosting = xmalloc(sizeof *hosting);
    *hosting = (struct hosting){.server.kind = SERVER_HOSTED, .options = json_deep_copy(options)};
    if (hosting_is_temporary(hosting)) /* so that no folder but a new one is ever removed */
        json_object_del(hosting->options, "data");
    text_clean(hosting->server.password, sizeof hosting->server.password, password);
    if (!start(hosting, why)) {
        release(hosting);
        return false;
    }
    hosting->death =
        allocated(event_new(app->base, hosting->child.lifeline, EV_READ, on_death, hosting));
    event_add(hosting->death, NULL);
    app->hosting = hosting;
    return true;
}

bool hosting_start(struct app *app, const struct server_flags *flags, struct why *why)
{
    struct server_target given = {0};

    if (flags->password_file && !server_target_read_password(&given, flags->password_file, why))
        return false;

    json_auto_t *options = host_options_write(flags, why);
    return options && hosting_start_saved(app, options, given.password, why);
}

struct hosting *hosting_of(const struct app *app, const struct server_target *server)
{
    return server->kind == SERVER_HOSTED ? app->hosting : NULL;
}

bool hosting_is_temporary(const struct hosting *hosting)
{
    return hosting && json_flag(hosting->options, "temporary");
}

void hosting_stop(struct app *app)
{
    if (!app->hosting)
        return;

    char *data = xstrdup(json_text(app->hosting->options, "data"));
    bool is_kept = !hosting_is_temporary(app->hosting);
    release(app->hosting);
    app->hosting = NULL;
    if (is_kept) {
        struct log_export export = logs_export_begin(data);
        logs_export_end(&export, true);
    }
    free(data);
}

char *hosting_join_command(const struct hosting *hosting, int address, const char *code)
{
    const struct address *to = &hosting->addresses[address];
    char *program = shell_command("highwave");
    char *where = shell_quote(to->port == GAME_PORT ? to->host : address_text(to).text);
    char *command = xformat("%s join %s%s%s", program, where, code ? " " : "", code ? code : "");

    free(where);
    free(program);
    return command;
}

struct phrase hosting_web_link(const struct hosting *hosting, const char *code)
{
    struct address web = hosting->addresses[0], asked;
    struct public_url url;

    if (public_url_parse(json_text(hosting->options, "public-url"), &url, NULL))
        return text_format("%s%s%s", url.whole.text, code ? "#" : "", code ? code : "");
    if (address_parse(json_text(hosting->options, "http"), 0, &asked, NULL) &&
        !address_is_wildcard(asked.host))
        web = asked;
    if (json_flag(hosting->options, "require-tls") && !address_is_loopback_host(web.host))
        return (struct phrase){""};
    web.port = hosting->child.web_port;
    return text_format("http://%s/%s%s", address_text(&web).text, code ? "#" : "",
                       code ? code : "");
}

struct phrase hosting_fingerprint(const struct hosting *hosting)
{
    return text_format("%.*s", FINGERPRINT_SHORT_DIGITS, hosting->child.address.fingerprint.text);
}

struct phrase hosting_checked_link(const struct hosting *hosting, const char *code)
{
    const struct phrase link = hosting_web_link(hosting, NULL);

    return *link.text
               ? text_format("%s?fingerprint=%s%s%s", link.text, hosting_fingerprint(hosting).text,
                             code ? "#" : "", code ? code : "")
               : link;
}

struct phrase hosting_ports(const struct hosting *hosting)
{
    return text_format("TCP %d and %d, and UDP %d", hosting->server.address.port,
                       hosting->child.web_port, DISCOVERY_PORT);
}

static void on_status(void *context, const json_t *status, const struct why *why)
{
    (void)why;
    *(int *)context = json_int(status, "playing", -1);
}

/* On a loop of its own, since the app's may be what is calling. Gives -1 for no answer. */
static int count_playing(const struct app *app)
{
    struct app aside = {.base = allocated(event_base_new()),
                        .preferences = app->preferences,
                        .hosting = app->hosting};
    const struct timeval timeout = clock_interval(STATUS_WAIT_MS);
    struct lobby *lobby = lobby_open(&aside, &app->hosting->server, NULL, NULL, NULL);
    int playing = -1;

    if (lobby)
        lobby_ask(lobby, request_new(REQUEST_STATUS), on_status, &playing);
    event_base_loopexit(aside.base, &timeout);
    while (lobby && playing < 0 && !event_base_got_exit(aside.base))
        event_base_loop(aside.base, EVLOOP_ONCE);
    lobby_close(lobby);
    loop_free(aside.base);
    return playing;
}

const char *hosting_cost_of_stopping(struct app *app)
{
    if (!app->hosting)
        return NULL;

    int playing = count_playing(app), others = playing - app->hosting->own_seats;
    if (playing < 0)
        return "The server does not say who is playing. If you stop hosting, any matches here wait "
               "until you host again.";
    if (others <= 0)
        return NULL;
    why_set(&app->hosting->warning,
            "%d other %s still playing here. If you stop hosting, their matches wait until you "
            "host again.",
            others, others == 1 ? "person is" : "people are");
    return app->hosting->warning.text;
}
