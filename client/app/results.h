/* Records and tournaments, from a server or straight from a data folder. These functions block, and
 * fetch every page. The caller owns what they return, which is NULL on failure. */
#pragma once

#include "client/app/lobby.h"

struct results_source {
    struct app *app;
    struct lobby *lobby; /* NULL for a folder */
    char *folder;
};

/* Release it with results_close(). A server may be running on the folder. */
struct results_source results_of_folder(const char *folder);
bool results_of_server(struct app *app, const struct server_target *server,
                       struct results_source *source, struct why *why);
void results_close(struct results_source *source);

/* The server's name, once it has answered, or the folder. */
const char *results_origin(const struct results_source *source);

/* Takes over a request, and gives its answer. A folder answers only what the three below ask. */
json_t *results_ask(struct results_source *source, json_t *request, struct why *why);

/* Two lists, as the protocol has their entries; and the message `tournament` with all its matches.
 */
json_t *results_records(struct results_source *source, const struct game *game, struct why *why);
json_t *results_tournaments(struct results_source *source, struct why *why);
json_t *results_tournament(struct results_source *source, const char *code, struct why *why);
