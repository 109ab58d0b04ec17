#include "client/app/tournament/internal.h"

bool client_tournament_is_organizer(const struct client_tournament *tournament)
{
    return *tournament->internal->organizer_token || *tournament->server.host_key;
}

static struct tournament_request as_organizer(const struct client_tournament *tournament,
                                              int entrant)
{
    const char *token = tournament->internal->organizer_token, *key = tournament->server.host_key;

    return (struct tournament_request){tournament->code, *token ? token : NULL,
                                       !*token && *key ? key : NULL, .entrant = entrant};
}

static void send_request(struct client_tournament *tournament, json_t *request)
{
    lobby_ask(tournament->internal->lobby, request, client_tournament_take_answer, tournament);
}

void client_tournament_start(struct client_tournament *tournament)
{
    send_request(tournament,
                 tournament_request_write(REQUEST_START_TOURNAMENT, as_organizer(tournament, 0)));
}

void client_tournament_finish(struct client_tournament *tournament)
{
    send_request(tournament,
                 tournament_request_write(REQUEST_FINISH_TOURNAMENT, as_organizer(tournament, 0)));
}

void client_tournament_remove(struct client_tournament *tournament, int entrant)
{
    send_request(tournament, tournament_request_write(REQUEST_REMOVE_ENTRANT,
                                                      as_organizer(tournament, entrant)));
}

void client_tournament_add_computer(struct client_tournament *tournament,
                                    const struct bot_options *options)
{
    send_request(tournament,
                 add_entrant_request_write(as_organizer(tournament, 0),
                                           (struct add_bot_request){*options, NO_SEAT}));
}
