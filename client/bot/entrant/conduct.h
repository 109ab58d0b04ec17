/* What an entrant's program is held to, in the arena and behind a stand-in alike. */
#pragma once

enum { ILLEGAL_MOVES_MAX = 3, START_UP_MS = 10000, TIME_TO_EXIT_MS = 1000, MOVE_MS_MAX = 3600000 };

/* A fault is worded to follow the entrant's name. */
#define FAULT_LATE "did not join its match in time"
#define FAULT_SLOW "took over %d ms for a move"
#define FAULT_ILLEGAL "sent %d illegal moves; the last: %s"
#define FAULT_OVERFLOW "sent more than the protocol allows"
