#include "server/code.h"

#include "server/tournament/registry.h"

enum { CODE_LENGTH = 6 };

/* What is only staged is in memory, and not yet in the store. */
bool code_choose(struct server *server, char code[MATCH_CODE_SIZE])
{
    enum lookup used;
    int64_t id;

    do {
        secret_code(code, CODE_LENGTH);
        used = store_find_code(server->store, code, &id);
        if (used == LOOKUP_MISSING)
            used = store_find_tournament_code(server->store, code, true);
    } while (used == LOOKUP_FOUND || match_find(server, code) ||
             tournament_in_memory(server, code));
    return used == LOOKUP_MISSING;
}
