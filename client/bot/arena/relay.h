/* Stands between one entrant and the server. Only here can the arena see an entrant's refused moves
 * and time its thinking, since the server tells nobody else of them. */
#pragma once

#include "common/os/address.h"

#include <event2/event.h>
#include <jansson.h>

/* The first two are lent a message that has been passed on. None may free the relay. */
struct relay_handlers {
    void (*request)(void *context, const json_t *request);
    void (*reply)(void *context, const json_t *reply);
    void (*fault)(void *context, const char *fault);
    void *context;
};

/* Listens on loopback, for one connection at a time: a new one takes the place of the old. */
struct relay *relay_new(struct event_base *base, int server_port, struct relay_handlers handlers,
                        struct why *why);
void relay_free(struct relay *relay); /* NULL is allowed */

struct address relay_address(const struct relay *relay);

/* Takes nothing more from the entrant. */
void relay_shut_out(struct relay *relay);
