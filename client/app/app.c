#include "client/app/app.h"

#include "client/app/hosting.h"
#include "client/app/notices.h"
#include "common/memory.h"
#include "common/os/folder.h"
#include "common/os/loop.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Nobody will start a private server again, so there is no use in waiting long for one. */
enum { PRIVATE_GIVE_UP_SECONDS = 1, SCRIPT_GIVE_UP_SECONDS = 60 };

void app_open(struct app *app)
{
    struct event_config *config = allocated(event_config_new());
    struct why why;

    /* Standard input may be a file, which epoll refuses. */
    event_config_require_features(config, EV_FEATURE_FDS);
    *app = (struct app){.base = allocated(event_base_new_with_config(config)),
                        .listed_seats = json_object(),
                        .notices = {.recent = json_object(), .warned = json_object()},
                        .is_scripted = !isatty(STDIN_FILENO)};
    event_config_free(config);
    if (!preferences_load(&app->preferences, &why))
        app->warning = why;
}

void app_close(struct app *app)
{
    hosting_stop(app);
    local_server_stop(&app->solo);
    json_decref(app->listed_seats);
    json_decref(app->notices.recent);
    json_decref(app->notices.warned);
    loop_free(app->base);
}

/* Each new connection to a server has the same to say. */
static void warn(void *context, const char *text)
{
    struct app *app = context;

    if (json_object_get(app->notices.warned, text))
        return;
    json_object_set_new_nocheck(app->notices.warned, text, json_true());
    if (app->notices.listener)
        notices_tell(app, text);
    else
        fprintf(stderr, "highwave: %s\n", text);
}

static enum server_owner owner_of(const struct app *app, const struct server_target *server)
{
    if (server->kind == SERVER_REMOTE)
        return OWNER_OTHER;
    return server_target_is_private(server) || hosting_is_temporary(app->hosting)
               ? OWNER_US_UNPINNED
               : OWNER_US;
}

struct link *app_connect(struct app *app, const struct server_target *server, const char *name,
                         struct link_handlers handlers, struct why *why)
{
    struct link_options options = {.address = server->address,
                                   .name = name,
                                   .password = *server->password ? server->password : NULL,
                                   .server_id = server->server_id,
                                   .owner = owner_of(app, server),
                                   .warn = warn,
                                   .warn_context = app};

    if (*server->host_key)
        options.host_key = server->host_key;
    if (hosting_of(app, server))
        options.data = json_text(app->hosting->options, "data");
    if (server_target_is_private(server))
        options.give_up_seconds = PRIVATE_GIVE_UP_SECONDS;
    else if (app->is_scripted)
        options.give_up_seconds = SCRIPT_GIVE_UP_SECONDS;
    return link_open(app->base, &options, handlers, why);
}

static bool start_solo(struct app *app, struct why *why)
{
    char *data = user_path(USER_DATA, "solo"), *log_path = app_log_path("solo.log");
    struct why cause = {""};
    bool ok =
        !app->wants_nothing_kept && local_server_start_private(&app->solo, data, log_path, &cause);

    free(log_path);
    free(data);
    app->solo_is_temporary = app->wants_nothing_kept || (!ok && cause.kind == WHY_FOLDER_LOCKED);
    if (app->solo_is_temporary)
        return local_server_start_private(&app->solo, NULL, NULL, why);
    return ok || refuse(why, "%s", cause.text);
}

bool app_solo(struct app *app, struct server_target *server, struct why *why)
{
    if (local_server_has_died(&app->solo))
        local_server_stop(&app->solo);
    if (!app->solo.process && !start_solo(app, why))
        return false;
    *server =
        (struct server_target){.kind = app->solo_is_temporary ? SERVER_TEMPORARY : SERVER_SOLO,
                               .address = app->solo.address};
    text_clean(server->password, sizeof server->password, app->solo.password.text);
    if (app->solo_is_temporary)
        return true;
    char *data = user_path(USER_DATA, "solo");
    bool ok = server_target_read_host_key_in(server, data, why);
    free(data);
    return ok;
}

char *app_log_path(const char *name)
{
    char *folder = user_path(USER_STATE, "");
    bool made = folder_make(folder, NULL);

    free(folder);
    return made ? user_path(USER_STATE, name) : NULL;
}
