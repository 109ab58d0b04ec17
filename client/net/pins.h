/* The file of the servers that this computer has met over TLS. docs/formats.md describes it. */
#pragma once

#include "client/net/handshake.h"
#include "common/json.h"
#include "common/os/address.h"

/* An array that the caller owns; NULL if the file cannot be read. */
json_t *pins_list(struct why *why);

/* Lent from the list, or NULL. */
json_t *pin_of_server(const json_t *pins, const char *server_id);
json_t *pin_at_address(const json_t *pins, const struct address *address);

/* Is this the pin's server, when it is dialled as `host`? */
bool pin_matches(const json_t *pin, const struct identity *identity, const char *host);

struct sighting {
    const char *server_id, *server_name;
    const char *admission; /* may be empty */
    const struct identity *identity;
    const struct address *dialled, *reached; /* they differ for a URL */
    bool replaces;                           /* even a pin that it does not match */
};

bool pins_keep(const struct sighting *sighting, struct why *why);

/* The start of a fingerprint forgets that server. An address forgets only who was there, so that
 * what is bound to that server stays so. */
bool pins_forget(const char *which, struct why *why);

/* What another computer needs to recognise the server, or NULL. The caller owns it. */
json_t *pins_export(const char *server_id);

/* Adds such a pin, unless the server has one here. */
bool pins_import(const json_t *pin, struct why *why);
