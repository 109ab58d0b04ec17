/* The sentences that the terminal and the page share, from client/wording.json. */
#pragma once

#include "common/text.h"

#include "common/why.h"

#include <jansson.h>

/* The sentence for a key, with {name} and {value} filled in. A NULL name is the reader, for whom
 * the key with ".you" after it is used. Empty if there is no such key. */
struct phrase wording(const char *key, const char *name, const char *value);

/* The entry "GROUP.WORD", for a word of the wire. One that a later version added has no entry, and
 * is shown with spaces for its underscores. */
struct phrase wording_label(const char *group, const char *word);

/* What to tell a player of an error from the server. */
void wording_refusal(const json_t *error, struct why *why);
