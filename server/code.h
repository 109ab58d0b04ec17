/* The codes of matches and tournaments. */
#pragma once

#include "server/server.h"

/* One that no match or tournament has had. On false, store_error() says why. */
bool code_choose(struct server *server, char code[MATCH_CODE_SIZE]);
