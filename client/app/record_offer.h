/* The offer to keep the user's record, which is made once on each server. */
#pragma once

#include "client/app/app.h"
#include "client/app/setup.h"
#include "common/text.h"

/* True the first time that a person is on a server where this computer has no recorded name. The
 * server must have welcomed them. The caller then shows the offer. */
bool record_offer_take(const struct app *app, const struct server_target *server,
                       const struct seat_plan *who);

struct phrase record_offer_text(const char *name);
