/* How others reach something on a server, whether or not this program is its host. */
#pragma once

#include "client/app/app.h"

/* `fragment` is what follows the link's #, or NULL. Empty if the server has no page. */
struct phrase invitation_link(const struct app *app, const struct server_target *server,
                              const char *fragment);

/* `code` may be NULL. The caller frees the command. */
char *invitation_command(const struct app *app, const struct server_target *server,
                         const char *code);
