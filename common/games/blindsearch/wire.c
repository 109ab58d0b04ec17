#include "common/games/blindsearch/wire.h"

#include "common/text.h"

#include <string.h>

static const char *const outcome_names[BS_OUTCOMES] = {"no_wave", "high_wave", "hit", "destroyed"};

struct action bs_move_text(struct bs_move move)
{
    const char power[] = {(char)('0' + move.power), '\0'};
    struct square_name square = square_name(bs_square(move.square));

    return action_join(move.power ? "fire" : "move", bs_ship_names[move.ship], square.text,
                       move.power ? power : NULL);
}

bool bs_move_parse(const char *input, struct bs_move *move, struct why *why)
{
    struct action_words words;
    struct square at;
    long power = 0;

    if (!action_split(input, &words, why))
        return false;
    bool fires = strcmp(words.word[0], "fire") == 0;
    if (fires ? words.count != 4 : words.count != 3 || strcmp(words.word[0], "move") != 0)
        return refuse(why, "an action is 'move SHIP SQUARE' or 'fire SHIP SQUARE POWER'");
    int ship = text_index(words.word[1], bs_ship_names, BS_SHIPS);
    if (ship < 0)
        return refuse(why, "'%s' is not a ship: battleship, cruiser or destroyer", words.word[1]);
    if (!square_parse(words.word[2], BS_SIZE, &at, why))
        return false;
    if (fires && !text_to_long(words.word[3], 1, INT8_MAX, &power))
        return refuse(why, "the power must be a number from 1 to %d", bs_power[ship]);
    *move = (struct bs_move){ship, bs_index(at), (int8_t)power};
    return true;
}

json_t *bs_event_json(struct bs_event event, int seat)
{
    if (!event.power)
        return json_pack("{ss si ss ss}", "event", "move", "seat", seat, "ship",
                         bs_ship_names[event.ship], "direction", direction_names[event.direction]);

    struct square_name at = square_name(bs_square(event.square));
    json_t *damage = event.outcome == BS_HIT ? json_integer(event.damage) : NULL;
    const char *sunk = event.outcome == BS_DESTROYED ? bs_ship_names[event.ship] : NULL;
    return json_pack("{ss si ss si ss so* ss*}", "event", "fire", "seat", seat, "at", at.text,
                     "power", event.power, "result", outcome_names[event.outcome], "damage", damage,
                     "sunk", sunk);
}

static bool read_sailing(const json_t *json, struct bs_event *event)
{
    *event = (struct bs_event){
        .ship = text_index(json_text(json, "ship"), bs_ship_names, BS_SHIPS),
        .direction = text_index(json_text(json, "direction"), direction_names, DIRECTIONS),
    };
    return event->ship >= 0 && event->direction >= 0;
}

static bool read_shot(const json_t *json, struct bs_event *event)
{
    int outcome = text_index(json_text(json, "result"), outcome_names, BS_OUTCOMES);
    int power = 0, damage = 0, ship = 0;
    struct square at;

    if (outcome < 0 || !square_parse(json_text(json, "at"), BS_SIZE, &at, NULL) ||
        !field_int(json, "power", FIELD_REQUIRED, 1, bs_power[BS_BATTLESHIP], &power, NULL))
        return false;
    if (outcome == BS_HIT &&
        !field_int(json, "damage", FIELD_REQUIRED, 1, bs_max_life[BS_BATTLESHIP], &damage, NULL))
        return false;
    if (outcome == BS_DESTROYED)
        ship = text_index(json_text(json, "sunk"), bs_ship_names, BS_SHIPS);
    *event = (struct bs_event){
        .power = power, .ship = ship, .square = bs_index(at), .outcome = outcome, .damage = damage};
    return ship >= 0;
}

bool bs_event_read(const json_t *json, struct bs_event *event, int *seat)
{
    *seat = json_int(json, "seat", NO_SEAT);
    if (*seat != 0 && *seat != 1)
        return false;
    if (json_is(json, "event", "move"))
        return read_sailing(json, event);
    return json_is(json, "event", "fire") && read_shot(json, event);
}

/* The server builds two views a move, so these skip json_pack's format parsing and checks. */
static json_t *ship_view(const struct bs_fleet *fleet, int ship, bool shown)
{
    json_t *view = json_object();
    bool afloat = fleet->life[ship] > 0;

    json_object_set_new_nocheck(view, "ship", json_string_nocheck(bs_ship_names[ship]));
    json_object_set_new_nocheck(view, "max_life", json_integer(bs_max_life[ship]));
    json_object_set_new_nocheck(view, "power", json_integer(bs_power[ship]));
    json_object_set_new_nocheck(view, "afloat", json_boolean(afloat));
    if (afloat && shown) {
        struct square_name at = square_name(bs_square(fleet->at[ship]));
        json_object_set_new_nocheck(view, "at", json_string_nocheck(at.text));
        json_object_set_new_nocheck(view, "life", json_integer(fleet->life[ship]));
    }
    return view;
}

json_t *bs_view(const struct bs_state *state, enum viewer viewer)
{
    json_t *fleets = json_array();

    for (int seat = 0; seat < SEATS; seat++) {
        bool shown = viewer == VIEW_LOG || (int)viewer == seat;
        json_t *ships = json_array();
        for (int ship = 0; ship < BS_SHIPS; ship++)
            json_array_append_new(ships, ship_view(&state->fleets[seat], ship, shown));
        json_array_append_new(fleets, ships);
    }
    return json_pack("{si so}", "size", BS_SIZE, "fleets", fleets);
}

bool bs_fleet_read(const json_t *view, int seat, struct bs_fleet *fleet, struct why *why)
{
    const json_t *ships = json_array_get(json_object_get(view, "fleets"), seat);

    *fleet = (struct bs_fleet){0};
    if (json_array_size(ships) != BS_SHIPS)
        return refuse(why, "the view has no fleet of three ships for seat %d", seat);
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        const json_t *entry = json_array_get(ships, ship);
        struct square at;
        int life = 0;
        if (!json_flag(entry, "afloat"))
            continue;
        if (!json_object_get(entry, "at"))
            return refuse(why, "the view hides seat %d's %s", seat, bs_ship_names[ship]);
        if (!square_parse(json_text(entry, "at"), BS_SIZE, &at, why) ||
            !field_int(entry, "life", FIELD_REQUIRED, 1, bs_max_life[ship], &life, why))
            return false;
        if (bs_occupied(fleet) & bs_bit(bs_index(at)))
            return refuse(why, "seat %d has two ships on %s", seat, square_name(at).text);
        fleet->at[ship] = bs_index(at);
        fleet->life[ship] = life;
    }
    return true;
}
