#include "client/app/match/internal.h"
#include "client/app/words.h"
#include "common/os/clock.h"

struct seat_link *seat_link_of(const struct client_match *match, int seat)
{
    struct seat_link *seat_links = match->internal->seat_links;

    return match->internal->seat_link_count > 1 && seat != NO_SEAT &&
                   seat_links[1].state.seat == seat
               ? seat_links + 1
               : seat_links;
}

const struct seat_plan *client_match_person(const struct client_match *match)
{
    return &match->internal->seat_links[0].plan;
}

int client_match_seat(const struct client_match *match)
{
    if (match->here[0] && match->here[1])
        return match->internal->last_seat;
    return match->here[0] ? 0 : match->here[1] ? 1 : NO_SEAT;
}

const struct transcript *client_match_stream(const struct client_match *match, int seat)
{
    return &seat_link_of(match, seat)->state.stream;
}

/* Of two links one may be ahead, and the other is then the one at the match's ply. */
int client_match_turn(const struct client_match *match)
{
    const struct seat_link *current =
        match->internal->seat_links + (match->state->ply > match->ply);

    return match->phase == CLIENT_PLAYING ? current->state.turn : NO_SEAT;
}

const json_t *client_match_legal(const struct client_match *match)
{
    const struct seat_link *own = seat_link_of(match, client_match_seat(match));

    return own->is_back && own->state.ply == match->ply && !seat_link_has_decided(own) &&
                   !seat_link_is_forking(own)
               ? own->state.legal
               : NULL;
}

int client_match_clock_ms(const struct client_match *match)
{
    return time_until(match->state->move_ends, clock_ms());
}

/* On a private server, only a bot that is just starting is ever away. */
bool client_match_shows_absence(const struct client_match *match, int seat)
{
    return !match->here[seat] && !server_target_is_private(&match->server);
}

struct phrase client_match_cost_of_leaving(const struct client_match *match)
{
    const struct server_target *server = &match->server;
    bool has_place = match->internal->setup.game || client_match_seat(match) != NO_SEAT;

    if (match->phase == CLIENT_WAITING && !server_target_is_private(server) && has_place)
        return wording("leaving.open", NULL, NULL);
    if (match->phase != CLIENT_PLAYING || client_match_seat(match) == NO_SEAT)
        return (struct phrase){""};
    if (match->app->wants_nothing_kept)
        return text_format("The match will be gone: one against your own program is not kept.");
    if (*match->tournament)
        return text_format(
            "You lose the match unless you come back to it soon, through the tournament.");
    if (server->kind == SERVER_TEMPORARY)
        return text_format(
            "The match will be gone: with another highwave running, this one keeps nothing.");
    if (server->kind == SERVER_SOLO && client_match_clock_ms(match) == NO_LIMIT)
        return text_format(
            "You do not lose the match: it is kept, and you can continue it at any time.");
    if (server->kind == SERVER_SOLO)
        return text_format(
            "The match is kept for you to continue, but its clock runs until you exit.");
    if (client_match_faces_computer(match) && client_match_clock_ms(match) == NO_LIMIT)
        return wording("leaving.computer", NULL, NULL);
    if (client_match_faces_computer(match))
        return text_format(
            "You can continue the match, but its clock keeps running and the computer plays on.");
    if (server->kind == SERVER_HOSTED)
        return text_format(
            "You can continue the match later. But if you stay away for a minute while the "
            "server runs, the other player may claim the win.");
    bool grace_is_shorter = server->grace_seconds && server->grace_seconds * 1000 <= CLAIM_AFTER_MS;
    return wording(grace_is_shorter ? "leaving.grace" : "leaving.claim", NULL,
                   words_duration(server->grace_seconds * 1000).text);
}

bool client_match_is_rated(const struct client_match *match)
{
    const struct transcript *stream = &match->state->stream;

    return match->phase == CLIENT_PLAYING && json_flag(stream->start, "rated") &&
           json_flag(transcript_player(stream, client_match_seat(match)), "recorded");
}

const char *client_match_challenged(const struct client_match *match)
{
    return match->internal->setup.challenged_name;
}

struct phrase client_match_rating(const struct client_match *match)
{
    bool is_known = match->server.revision >= 2 && match->state->seat != NO_SEAT;

    return is_known ? words_rating(match->state->standard_rules) : (struct phrase){""};
}

struct phrase client_match_return_deadline(const struct client_match *match)
{
    int64_t grace_ms = match->server.grace_seconds * INT64_C(1000);
    int64_t ms = grace_ms && grace_ms < CLAIM_AFTER_MS ? grace_ms : CLAIM_AFTER_MS;

    if (!match->link_down || match->phase != CLIENT_PLAYING ||
        client_match_seat(match) == NO_SEAT || server_target_is_private(&match->server) ||
        client_match_faces_computer(match))
        return (struct phrase){""};
    return wording("deadline.return", NULL,
                   words_duration(time_until(match->down_since + ms, clock_ms())).text);
}

bool client_match_is_for_anyone(const struct client_match *match)
{
    return match->phase == CLIENT_WAITING && !server_target_is_private(&match->server) &&
           !*client_match_challenged(match) && !*match->tournament;
}
