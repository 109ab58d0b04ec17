#pragma once

#include "server/server.h"

/* Loads the matches that were open or running when the server last stopped. */
bool restore_matches(struct server *server, struct why *why);
