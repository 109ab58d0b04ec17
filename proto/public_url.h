/* The address at which people reach a server's page, as given with --public-url. */
#pragma once

#include "common/os/address.h"

/* All empty for none. The texts are spelt as a browser would spell them. */
struct public_url {
    struct phrase origin; /* https://example.org */
    struct phrase folder; /* /games/ */
    struct phrase whole;
    struct address address;
};

/* The text may be NULL, for none. */
bool public_url_parse(const char *text, struct public_url *url, struct why *why);
