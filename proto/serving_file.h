/* serving.json in a data folder: where its server listens, for `highwave admin` to find it. */
#pragma once

#include "common/os/address.h"

struct serving {
    struct address listen; /* as bound, with the server's fingerprint */
    struct address http;   /* with an empty host if there is no web port */
};

/* The server does without the file if it cannot be written. */
bool serving_file_write(const char *folder, const struct serving *serving, struct why *why);
void serving_file_remove(const char *folder);

/* False unless a server has the folder now: one that was killed leaves its file behind. */
bool serving_file_read(const char *folder, struct serving *serving, struct why *why);

/* A running server's key changes when it reads its certificate again. This leaves the fingerprint
 * as it is if the file cannot be read. */
void serving_file_update_fingerprint(const char *folder, struct fingerprint *fingerprint);
