/* Taking a move back, and playing on from a log. Both ask the server for a fork. */
#include "client/app/match/internal.h"
#include "client/app/words.h"
#include "proto/request_learning.h"

/* The server's own bot has a level. Since revision 2 it waits for a day, and allows forks, except
 * in a tournament. */
bool client_match_faces_computer(const struct client_match *match)
{
    int seat = client_match_seat(match);

    return seat != NO_SEAT && match->server.revision >= 2 && !*match->tournament &&
           *json_text(transcript_player(&match->state->stream, 1 - seat), "level");
}

int client_match_fork_ply(const struct client_match *match)
{
    return json_int(match->state->stream.start, "fork_ply", 0);
}

struct phrase client_match_cost_of_taking_back(const struct client_match *match)
{
    bool can = client_match_faces_computer(match) && match->ply > client_match_seat(match);

    return wording(can && client_match_is_rated(match) ? "aid.take_back_first" : "", NULL, NULL);
}

static json_t *fork_request(struct fork_request fork, const struct seat_plan *who)
{
    const struct secret once = secret_new();

    fork.once = once.text;
    fork.look = text_or_null(who->look);
    fork.same_bot = true;
    return fork_request_write(fork);
}

bool client_match_take_back(struct client_match *match)
{
    struct seat_link *leader = match->internal->seat_links;
    int seat = client_match_seat(match);

    if (leader->request)
        return true;
    if (!client_match_faces_computer(match))
        return refuse(&match->error, "a move can be taken back only against the computer");
    if (match->ply <= seat)
        return refuse(&match->error, "you have made no move to take back");
    if (!leader->link || match->link_down)
        return refuse(&match->error, "there is no connection to the server just now");
    leader->request =
        fork_request((struct fork_request){match->code, json_string_value(leader->token),
                                           .ply = match->ply - 1 - (match->ply - 1 - seat) % SEATS,
                                           .seat = seat},
                     &leader->plan);
    enter_ask(leader);
    return true;
}

/* Makes the set-up that of a new match from this position, in case the server does not have the
 * log's match to fork. Clears it for a game that cannot start from a position. */
static void prepare_fallback(struct setup *setup, const struct transcript *log, int ply, int seat)
{
    const struct game_text *text = game_text(log->game);
    json_t *grid = text->grid_of_ply ? text->grid_of_ply(log, ply) : NULL;
    const struct seat_plan user = setup->seats[0];

    setup_clear(setup);
    if (!grid) {
        *setup = (struct setup){0};
        return;
    }
    setup->settings = json_copy(log->settings);
    json_object_set_new(setup->settings, settings_start(log->game)->name, grid);
    if (seat != ply % SEATS) {
        setup->seats[0] = setup->seats[1];
        setup->seats[1] = user;
    }
}

struct client_match *client_match_fork(struct app *app, const struct server_target *server,
                                       const struct transcript *log, int ply, int seat,
                                       struct why *why)
{
    struct client_match *match = client_match_new(app, server);
    struct setup *setup = &match->internal->setup;

    match->game = log->game;
    setup_init(setup, log->game, &app->preferences, NULL);
    const struct seat_plan user = setup->seats[0];
    json_t *request = fork_request((struct fork_request){json_text(log->start, "match"), .ply = ply,
                                                         .seat = seat, .bot_count = 1,
                                                         .bots = {{setup->seats[1].bot, 1 - seat}}},
                                   &user);
    prepare_fallback(setup, log, ply, seat);
    return client_match_add_seat_link(match, &user, request, why) ? match : NULL;
}

static void start_fallback(struct seat_link *leader)
{
    struct client_match *match = leader->match;
    bool changes_sides = json_int(leader->request, "ply", 0) % SEATS;

    json_replace(&leader->request, enter_create_request(match));
    enter_ask(leader);
    client_match_note(match,
                      "That match is not stored here, so this is a new one from its position%s.",
                      changes_sides ? ", with the colours swapped" : "");
}

bool fork_refused(struct seat_link *leader, const json_t *error)
{
    struct client_match *match = leader->match;

    if (match->phase != CLIENT_CONNECTING) {
        json_replace(&leader->request, NULL);
        follow_refusal(leader, error);
        if (match->phase == CLIENT_PLAYING)
            ending_begin(match); /* in case it ended while the answer was awaited */
    } else if (!message_is_error(error, ERROR_NOT_FOUND)) {
        return false;
    } else if (match->internal->setup.game) {
        start_fallback(leader);
    } else {
        client_match_fail(match,
                          &(struct why){"Only the server that ran this match can go on from its "
                                        "moves. Choose LAN in the menu, join or host that server, "
                                        "and open the match under Finished."});
    }
    return true;
}
