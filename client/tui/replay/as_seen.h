/* A log, as one seat was told it while the match was live. */
#pragma once

#include "proto/transcript.h"

/* Plays the log again by the rules, into a transcript that the caller clears whether or not this
 * succeeds. It fails for a log that breaks them. */
bool log_as_seen(const struct transcript *log, int seat, struct transcript *seen, struct why *why);
