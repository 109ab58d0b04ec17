#pragma once

#include "common/json.h"

/* The wire passes over keys that it does not know. In a file they are likely to be slips. */
bool lw_check_grid_file(const json_t *grid, struct why *why);
