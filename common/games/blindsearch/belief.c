#include "common/games/blindsearch/belief.h"

#include "common/games/blindsearch/wire.h"

#include <string.h>

static const bs_squares ANYWHERE = ((bs_squares)1 << BS_SQUARES) - 1;

/* Keeps the fleets in which some ship is on a square of within[ship]. If `wanted` is false, keeps
 * the others instead. */
static void keep(struct bs_layer *layer, const bs_squares within[BS_SHIPS], bool wanted)
{
    /* The destroyer squares to keep, indexed by whether the battleship is in its set, and by the
     * cruiser's square. */
    bs_squares staying[2][BS_SQUARES], flip = wanted ? 0 : ANYWHERE;

    for (int c = 0; c < BS_SQUARES; c++) {
        staying[0][c] = flip ^ (within[BS_CRUISER] & bs_bit(c) ? ANYWHERE : within[BS_DESTROYER]);
        staying[1][c] = flip ^ ANYWHERE;
    }
    for (int b = 0; b < BS_SQUARES; b++) {
        const bs_squares *row = staying[within[BS_BATTLESHIP] >> b & 1];
#pragma GCC unroll 25
        for (int c = 0; c < BS_SQUARES; c++)
            layer->destroyer[b][c] &= row[c];
    }
}

/* The same over all layers, for the ships afloat that have at least this power. */
static void keep_afloat(struct bs_belief *belief, bs_squares squares, int power, bool wanted)
{
    bs_squares within[BS_SHIPS];

    for (int ship = 0; ship < BS_SHIPS; ship++)
        within[ship] = belief->afloat[ship] && bs_power[ship] >= power ? squares : 0;
    for (int i = 0; i < belief->layer_count; i++)
        keep(&belief->layers[i], within, wanted);
}

static void drop_collisions(struct bs_layer *layer, const bool afloat[BS_SHIPS])
{
    for (int b = 0; b < BS_SQUARES; b++) {
        for (int c = 0; c < BS_SQUARES; c++) {
            bs_squares battleship = afloat[BS_BATTLESHIP] ? bs_bit(b) : 0;
            bs_squares cruiser = afloat[BS_CRUISER] ? bs_bit(c) : 0;
            if (battleship & cruiser)
                layer->destroyer[b][c] = 0;
            else if (afloat[BS_DESTROYER])
                layer->destroyer[b][c] &= ~(battleship | cruiser);
        }
    }
}

void bs_belief_start(struct bs_belief *belief)
{
    struct bs_layer *layer = &belief->layers[0];

    belief->layer_count = 1;
    for (int ship = 0; ship < BS_SHIPS; ship++) {
        belief->afloat[ship] = true;
        layer->life[ship] = bs_max_life[ship];
    }
    for (int b = 0; b < BS_SQUARES; b++)
        for (int c = 0; c < BS_SQUARES; c++)
            layer->destroyer[b][c] = ANYWHERE;
    drop_collisions(layer, belief->afloat);
}

static void sail(struct bs_layer *layer, int ship, enum direction direction)
{
    const struct bs_layer before = *layer;
    bs_squares can_sail = bs_shift(ANYWHERE, (direction + DIRECTIONS / 2) % DIRECTIONS);
    int step = bs_index(square_step((struct square){0, 0}, direction));

    memset(layer->destroyer, 0, sizeof layer->destroyer);
    for (int b = 0; b < BS_SQUARES; b++) {
        for (int c = 0; c < BS_SQUARES; c++) {
            bs_squares squares = before.destroyer[b][c], moving = squares & can_sail;
            if (ship == BS_DESTROYER)
                layer->destroyer[b][c] = step > 0 ? moving << step : moving >> -step;
            else if (ship == BS_CRUISER && (can_sail & bs_bit(c)))
                layer->destroyer[b][c + step] = squares;
            else if (ship == BS_BATTLESHIP && (can_sail & bs_bit(b)))
                layer->destroyer[b + step][c] = squares;
        }
    }
}

void bs_belief_own_move(struct bs_belief *belief, struct bs_event event)
{
    if (event.power) {
        keep_afloat(belief, bs_around(event.square), event.power, true);
        return;
    }
    if (!belief->afloat[event.ship])
        belief->layer_count = 0;
    for (int i = 0; i < belief->layer_count; i++) {
        sail(&belief->layers[i], event.ship, event.direction);
        drop_collisions(&belief->layers[i], belief->afloat);
    }
}

static void add_layer(struct bs_belief *belief, const struct bs_layer *layer)
{
    for (int i = 0; i < belief->layer_count; i++) {
        struct bs_layer *twin = &belief->layers[i];
        if (memcmp(twin->life, layer->life, sizeof layer->life) != 0)
            continue;
        for (int b = 0; b < BS_SQUARES; b++)
            for (int c = 0; c < BS_SQUARES; c++)
                twin->destroyer[b][c] |= layer->destroyer[b][c];
        return;
    }
    belief->layers[belief->layer_count++] = *layer;
}

/* Adds the layer's fleets that have this ship on the target square, provided that hitting it would
 * have produced exactly this event. */
static void add_struck(struct bs_belief *belief, struct bs_layer layer, int ship,
                       struct bs_event event)
{
    struct bs_fleet lone = {0};
    bs_squares within[BS_SHIPS] = {0};

    lone.at[ship] = event.square;
    lone.life[ship] = layer.life[ship];
    struct bs_event told = bs_fire_at(&lone, event.square, event.power);
    if (told.outcome != event.outcome || told.damage != event.damage || told.ship != event.ship)
        return;
    if (told.outcome == BS_HIT)
        layer.life[ship] = lone.life[ship];
    within[ship] = bs_bit(event.square);
    keep(&layer, within, true);
    add_layer(belief, &layer);
}

static void strike(struct bs_belief *belief, struct bs_event event)
{
    const struct bs_belief before = *belief;

    belief->layer_count = 0;
    for (int i = 0; i < before.layer_count; i++)
        for (int ship = 0; ship < BS_SHIPS; ship++)
            if (before.afloat[ship])
                add_struck(belief, before.layers[i], ship, event);
    if (event.outcome == BS_DESTROYED)
        belief->afloat[event.ship] = false;
}

void bs_belief_enemy_move(struct bs_belief *belief, struct bs_event event)
{
    if (!event.power)
        return;
    if (event.outcome == BS_HIT || event.outcome == BS_DESTROYED) {
        strike(belief, event);
        return;
    }
    keep_afloat(belief, bs_bit(event.square), 0, false);
    keep_afloat(belief, bs_around(event.square), 0, event.outcome == BS_HIGH_WAVE);
}

void bs_belief_follow(struct bs_belief *belief, int seat, const json_t *events)
{
    for (size_t i = 0; i < json_array_size(events); i++) {
        struct bs_event event;
        int mover;
        if (!bs_event_read(json_array_get(events, i), &event, &mover))
            continue;
        if (mover == seat)
            bs_belief_own_move(belief, event);
        else
            bs_belief_enemy_move(belief, event);
    }
}

bool bs_belief_is_empty(const struct bs_belief *belief)
{
    for (int i = 0; i < belief->layer_count; i++)
        for (int b = 0; b < BS_SQUARES; b++)
            for (int c = 0; c < BS_SQUARES; c++)
                if (belief->layers[i].destroyer[b][c])
                    return false;
    return true;
}

bool bs_belief_allows(const struct bs_belief *belief, const struct bs_fleet *fleet)
{
    struct bs_belief alike = *belief;

    for (int ship = 0; ship < BS_SHIPS; ship++) {
        bs_squares within[BS_SHIPS] = {0};
        if (belief->afloat[ship] != (fleet->life[ship] > 0))
            return false;
        if (!belief->afloat[ship])
            continue;
        for (int i = 0; i < alike.layer_count; i++) {
            within[ship] =
                alike.layers[i].life[ship] == fleet->life[ship] ? bs_bit(fleet->at[ship]) : 0;
            keep(&alike.layers[i], within, true);
        }
    }
    return !bs_belief_is_empty(&alike);
}

static int list_layer(const struct bs_layer *layer, const bool afloat[BS_SHIPS],
                      struct bs_fleet *fleets)
{
    int8_t life[BS_SHIPS];
    int count = 0;

    for (int ship = 0; ship < BS_SHIPS; ship++)
        life[ship] = afloat[ship] ? layer->life[ship] : 0;
    for (int b = 0; b < BS_SQUARES; b++) {
        for (int c = 0; c < BS_SQUARES; c++) {
            for (bs_squares left = layer->destroyer[b][c]; left; left &= left - 1) {
                struct bs_fleet *fleet = &fleets[count++];
                memcpy(fleet->life, life, sizeof life);
                fleet->at[BS_BATTLESHIP] = b;
                fleet->at[BS_CRUISER] = c;
                fleet->at[BS_DESTROYER] = __builtin_ctz(left);
            }
        }
    }
    return count;
}

int bs_belief_list(const struct bs_belief *belief, struct bs_fleet fleets[BS_FLEETS_MAX])
{
    int count = 0;

    for (int i = 0; i < belief->layer_count; i++)
        count += list_layer(&belief->layers[i], belief->afloat, fleets + count);
    return count;
}

struct bs_sonar bs_belief_sonar(const struct bs_belief *belief)
{
    struct bs_fleet fleets[BS_FLEETS_MAX];
    struct bs_sonar sonar = {.fleets = bs_belief_list(belief, fleets)};

    for (int i = 0; i < sonar.fleets; i++) {
        for (int ship = 0; ship < BS_SHIPS; ship++) {
            sonar.ship[ship][fleets[i].at[ship]] += belief->afloat[ship];
            sonar.any[fleets[i].at[ship]] += belief->afloat[ship];
        }
    }
    return sonar;
}
