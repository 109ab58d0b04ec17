#include "client/app/invitation.h"

#include "client/app/hosting.h"
#include "common/memory.h"
#include "common/os/shell.h"

#include <stdlib.h>

struct phrase invitation_link(const struct app *app, const struct server_target *server,
                              const char *fragment)
{
    if (hosting_of(app, server))
        return hosting_web_link(app->hosting, fragment);
    return *server->page.text && fragment ? text_format("%s#%s", server->page.text, fragment)
                                          : server->page;
}

char *invitation_command(const struct app *app, const struct server_target *server,
                         const char *code)
{
    if (hosting_of(app, server))
        return hosting_join_command(app->hosting, 0, code);

    char *where = shell_quote(address_text(&server->address).text);
    char *command = xformat("highwave join %s%s%s", where, code ? " " : "", code ? code : "");
    free(where);
    return command;
}
