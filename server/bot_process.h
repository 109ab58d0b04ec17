/* The server's own bots. Each is a highwave-bot on one end of a socket pair, so it needs no
 * address, password or token, and it ends when the server does. */
#pragma once

#include "common/os/process.h"
#include "server/connection.h"

enum { BOT_ARGUMENTS_MAX = 8 };

/* The second is for a match that has the first already. No new player may take one. */
extern const char *const own_bot_names[SEATS];

struct connection *bot_process_start(const struct match *match, int seat, struct why *why);

/* Runs highwave-bot, as process_start() does, at a low priority: one that thinks must never keep
 * the server from the CPU. The arguments that are not used are NULL. */
pid_t bot_process_spawn(const char *const arguments[BOT_ARGUMENTS_MAX],
                        struct child_streams streams, struct why *why);

/* False if the program is surely not there to be started. */
bool bot_process_is_installed(void);
