#pragma once

#include "server/store/store.h"

/* Writes the log of each finished match that the folder does not have whole, and counts them. A
 * match that is damaged makes it fail, but only after the others are written. */
bool export_logs(struct store *store, const char *folder, int *written, struct why *why);
