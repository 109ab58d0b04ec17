/* Does what a log says agree with what the rules give? It is read as leniently as the wire: it may
 * have more fields, spell a square in any way, and have some lists in another order. */
#pragma once

#include "common/why.h"

#include <jansson.h>

/* `unordered` names the keys of those lists, and may be NULL. The reason says where they differ. */
bool compare_logged(const json_t *logged, const json_t *expected, const char *const *unordered,
                    struct why *why);
