/* BlindSearch's possible fleets, and the past that one of them implies. */
#include "client/lib/internal.h"
#include "common/games/blindsearch/belief.h"
#include "common/games/blindsearch/wire.h"

#include <string.h>

_Static_assert((int)HIGHWAVE_SHIPS == (int)BS_SHIPS &&
                   (int)HIGHWAVE_FLEETS_MAX == (int)BS_FLEETS_MAX,
               "the header must agree with the rules");

static bool deduce(struct bs_belief *belief, const struct transcript *told, int seat,
                   struct why *why)
{
    if (told->game != &blindsearch_game)
        return refuse(why, "%s has no fleets", told->game->title);
    bs_belief_start(belief);
    bs_belief_follow(belief, seat, told->events);
    return true;
}

static highwave_fleet write_fleet(const struct bs_fleet *fleet)
{
    highwave_fleet out = {0};

    for (int ship = 0; ship < BS_SHIPS; ship++) {
        out.ships[ship].life = fleet->life[ship];
        if (fleet->life[ship] > 0)
            memcpy(out.ships[ship].at, square_name(bs_square(fleet->at[ship])).text,
                   sizeof out.ships[ship].at);
    }
    return out;
}

static bool read_fleet(const highwave_fleet *given, struct bs_fleet *fleet, struct why *why)
{
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        char name[sizeof given->ships[ship].at + 1] = "";
        struct square at = {0};
        memcpy(name, given->ships[ship].at, sizeof name - 1);
        if (given->ships[ship].life > 0 && !square_parse(name, BS_SIZE, &at, why))
            return false;
        fleet->at[ship] = bs_index(at);
        fleet->life[ship] = given->ships[ship].life;
    }
    return true;
}

int highwave_stream_fleets(const highwave_stream *stream, int seat, highwave_fleet *fleets,
                           size_t room, highwave_error *error)
{
    struct bs_fleet all[BS_FLEETS_MAX];
    struct bs_belief belief;
    struct why why;

    if (!stream_has_begun(stream, error) || !is_seat(seat, error) ||
        (room > 0 && !is_given(fleets, error)))
        return -1;
    if (!deduce(&belief, &stream->transcript, seat, &why)) {
        report(error, HIGHWAVE_BAD_ARGUMENT, why.text);
        return -1;
    }
    int count = bs_belief_list(&belief, all);
    for (int i = 0; i < count && (size_t)i < room; i++)
        fleets[i] = write_fleet(&all[i]);
    return count;
}

/* Takes a fleet that the events allow back to where it began. */
static void rewind_fleet(struct bs_fleet *fleet, int seat, const json_t *events)
{
    for (size_t i = json_array_size(events); i-- > 0;) {
        struct bs_event event;
        int mover;
        if (!bs_event_read(json_array_get(events, i), &event, &mover))
            continue;
        int8_t *at = &fleet->at[event.ship];
        enum direction back = (event.direction + DIRECTIONS / 2) % DIRECTIONS;
        if (mover == seat && !event.power)
            *at = bs_index(square_step(bs_square(*at), back));
        else if (mover != seat && event.power && event.outcome == BS_DESTROYED)
            *at = event.square;
    }
    for (int ship = 0; ship < BS_SHIPS; ship++)
        fleet->life[ship] = bs_max_life[ship];
}

json_t *fleet_setup(const highwave_stream *stream, const highwave_fleet *enemy, struct why *why)
{
    const json_t *view = json_object_get(json_array_get(stream->states, 0), "view");
    struct bs_state first = {0};
    struct bs_belief belief;
    int hidden = bs_fleet_read(view, 0, &first.fleets[0], NULL) ? 1 : 0;
    struct bs_fleet *fleet = &first.fleets[hidden];

    if (!deduce(&belief, &stream->transcript, hidden, why) ||
        !bs_fleet_read(view, 1 - hidden, &first.fleets[1 - hidden], why) ||
        !read_fleet(enemy, fleet, why))
        return NULL;
    if (!bs_belief_allows(&belief, fleet)) {
        why_set(why, "the events rule that fleet out for seat %d", hidden);
        return NULL;
    }
    rewind_fleet(fleet, hidden, stream->transcript.events);
    return bs_view(&first, VIEW_LOG);
}

/* Which ship fired a shot is never told, and makes no difference to what follows. */
struct action fleet_action(const void *state, const json_t *events)
{
    struct bs_move moves[BS_MOVES_MAX];
    struct bs_event event;
    int seat;

    if (!bs_event_read(json_array_get(events, 0), &event, &seat))
        return (struct action){""};
    const struct bs_fleet *fleet = &((const struct bs_state *)state)->fleets[seat];
    for (int i = 0, count = bs_legal_moves(fleet, moves); i < count; i++) {
        struct bs_move move = moves[i];
        if (move.power != event.power)
            continue;
        if (move.power ? move.square == event.square
                       : move.ship == event.ship &&
                             square_direction(bs_square(fleet->at[move.ship]),
                                              bs_square(move.square)) == event.direction)
            return bs_move_text(move);
    }
    return (struct action){""};
}
