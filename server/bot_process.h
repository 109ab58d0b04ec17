/* The server's own bots. Each is a highwave-bot on one end of a socket pair, so it needs no
 * address, password or token, and it ends when the server does. */
#pragma once

#include "server/connection.h"

/* The second is for a match that has the first already. No new player may take one. */
extern const char *const own_bot_names[SEATS];

struct connection *bot_process_start(const struct match *match, int seat, struct why *why);

/* So that a bot which thinks never keeps the server from the CPU. */
void bot_process_lower_priority(pid_t bot);

/* False if the program is surely not there to be started. */
bool bot_process_is_installed(void);
