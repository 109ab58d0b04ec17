/* TLS on a connected socket. It accepts any certificate, and reports what it saw; trust.h judges.
 */
#pragma once

#include "common/os/fingerprint.h"

#include <event2/bufferevent.h>

/* What a server has proved itself to be. */
struct identity {
    struct fingerprint fingerprint; /* empty without TLS */
    bool is_certified;              /* the system trusts its certificate for the dialled host */
};

enum handshake_outcome {
    HANDSHAKE_DONE,
    HANDSHAKE_NO_TLS, /* it answered with something else */
    HANDSHAKE_CLOSED, /* it hung up without a word */
    HANDSHAKE_FAILED,
};

struct handshake_result {
    enum handshake_outcome outcome;
    struct bufferevent *stream; /* if done; the callback takes it over */
    struct identity identity;
    struct why why; /* unless done */
};

typedef void handshake_done(void *context, const struct handshake_result *result);

/* Takes over the socket; `host` is lent. There is no time limit. `done` is called from the event
 * loop, and may free the handshake. */
struct handshake *handshake_start(struct event_base *base, int socket, const char *host,
                                  handshake_done *done, void *context);
void handshake_free(struct handshake *handshake);

/* Writes past the queue of a stream, with or without TLS. Returns how many bytes it took. */
size_t handshake_write_now(struct bufferevent *stream, const char *bytes, size_t length);
