/* Requests that are sent again, a second later, for as long as the server says that it is busy. */
#pragma once

#include <event2/event.h>
#include <jansson.h>
#include <stdbool.h>

typedef void resend_writer(void *context, const json_t *request);

struct resender *resender_new(struct event_base *base, resend_writer *write, void *context);
void resender_free(struct resender *resender);

/* Writes a copy now. A request with no id gets this one, so that its answer can be told from
 * others. */
void resender_send(struct resender *resender, json_t *request, const char *id);

/* Give it each message. True if that is the final answer to a request that was waiting for one. */
bool resender_settle(struct resender *resender, const json_t *message);

/* Forgets the moves and resignations, or everything. */
void resender_drop_moves(struct resender *resender);
void resender_clear(struct resender *resender);
