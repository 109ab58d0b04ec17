/* What the user is told wherever they are: the host's announcements, and the like. */
#pragma once

#include "client/app/app.h"

/* Passes a line to app->notices.listener, unless that line has only just been told. */
void notices_tell(struct app *app, const char *text);

/* Looks at a message from any of the program's connections. */
void notices_receive(struct app *app, const json_t *message);
