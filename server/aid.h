/* A hint or a warning of a threat. A seat that had one cannot gain rating from its match. */
#pragma once

#include "server/connection.h"

/* Answers a request that gives aid, once that is stored, if the asker has a rating at stake. If it
 * cannot be stored, the asker's job ends too. It takes over the answer. */
void aid_answer(struct connection *asker, json_t *answer);

/* Sends `aided` to a seat whose aid is stored. */
void aid_brief(struct connection *connection);
