/* Finding a server and getting in, before any screen is up. Each of these waits for its answer. */
#pragma once

#include "client/app/app.h"

/* Prints the servers on the LAN; none is a failure. With `only` set there must be just one, which
 * is put there. */
bool connect_by_discovery(struct app *app, struct address *only, struct why *why);

/* If the server wants a password and a person is there, asks for it. */
bool connect_with_password(struct app *app, struct server_target *server, struct why *why);
