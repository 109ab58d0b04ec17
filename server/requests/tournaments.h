/* What the handlers of tournaments and of their entries share. */
#pragma once

#include "server/requests/request.h"
#include "server/tournament/change.h"

#define NO_SUCH_TOKEN "that is no token of this tournament"

/* Reads the request, and finds the tournament that it names, which may be busy. After too many
 * wrong guesses, it is found only with one of its own tokens. */
bool request_tournament(struct request *request, struct tournament_request *asked,
                        struct tournament **tournament);

/* The same for the organizer or the host, and for a tournament that is not busy. */
bool request_as_organizer(struct request *request, struct tournament_request *asked,
                          struct tournament **tournament);

/* An `answer` for a change: the whole tournament. */
void answer_organizer(struct connection *asker, struct tournament *tournament,
                      struct entrant *entrant);
