/* What the handlers of tournaments and of their entries share. */
#pragma once

#include "server/requests/request.h"
#include "server/tournament/change.h"

/* Reads the request, and finds the tournament that it names, which may be busy. After too many
 * wrong guesses, it is found only with one of its own tokens. */
bool request_tournament(struct request *request, struct tournament_request *asked,
                        struct tournament **tournament);

/* The same for the organizer or the host, and for a tournament that is not busy. */
bool request_as_organizer(struct request *request, struct tournament_request *asked,
                          struct tournament **tournament);

/* Does it have the token of an entry in the tournament that it names? This reads no disk. */
bool request_has_entry(const struct request *request);

/* With the whole tournament. */
tournament_answerer answer_organizer;
