#include "client/tui/blindsearch/sea.h"

#include "client/tui/kit/dialog.h"
#include "client/tui/switches.h"
#include "common/memory.h"

#include <string.h>

static void *open_sea(const struct scene *scene)
{
    struct sea *sea = xmalloc(sizeof *sea);

    *sea = (struct sea){.scene = scene, .sonar_ship = ANY_SHIP};
    return sea;
}

static const struct bs_fleet *own_ships(const struct sea *sea)
{
    return &sea->fleets[sea->near].ships;
}

static int own_ship_on(const struct sea *sea, int square)
{
    for (int ship = 0; ship < BS_SHIPS; ship++)
        if (own_ships(sea)->life[ship] > 0 && own_ships(sea)->at[ship] == square)
            return ship;
    return -1;
}

static void select_ship(struct sea *sea, int ship, enum sea_mode mode)
{
    sea->ship = ship;
    sea->mode = mode;
    sea->aims_at_itself = false;
    sea->power = bs_power[ship];
    sea->cursor = (uint8_t)own_ships(sea)->at[ship];
}

/* Selects the next (`step` 1) or previous (-1) ship afloat. 0 keeps this one unless it has sunk. */
static void cycle_ship(struct sea *sea, int step, enum sea_mode mode)
{
    int ship = (sea->ship + BS_SHIPS + step) % BS_SHIPS;

    for (int tried = 0; tried < BS_SHIPS && own_ships(sea)->life[ship] <= 0; tried++)
        ship = (ship + BS_SHIPS + (step ? step : 1)) % BS_SHIPS;
    select_ship(sea, ship, mode);
}

static void read_fleet(struct sea *sea, int seat)
{
    const struct scene *scene = sea->scene;
    const json_t *view = json_object_get(scene->state, "view");
    const json_t *ships = json_array_get(json_object_get(view, "fleets"), seat);
    struct sea_fleet *fleet = &sea->fleets[seat];

    fleet->shown =
        (scene->reveals || seat == scene->seat) && bs_fleet_read(view, seat, &fleet->ships, NULL);
    if (!fleet->shown)
        fleet->ships = (struct bs_fleet){0};
    for (int ship = 0; ship < BS_SHIPS; ship++)
        fleet->afloat[ship] = json_flag(json_array_get(ships, ship), "afloat");
}

/* A move is one event, so the last two are each seat's newest. */
static void read_last_moves(struct sea *sea)
{
    const struct transcript *stream = sea->scene->stream;
    size_t end = stream->states[sea->scene->ply].events_end;

    memset(sea->last_moves, 0, sizeof sea->last_moves);
    sea->mover = NO_SEAT;
    for (size_t i = end < SEATS ? 0 : end - SEATS; i < end; i++) {
        struct bs_event event;
        if (bs_event_read(json_array_get(stream->events, i), &event, &sea->mover))
            sea->last_moves[sea->mover] = event;
        else
            sea->mover = NO_SEAT;
    }
}

static enum sound update(void *board)
{
    static const enum sound sounds[BS_OUTCOMES] = {SOUND_PLOP, SOUND_WAVE, SOUND_HIT,
                                                   SOUND_EXPLOSION};
    struct sea *sea = board;
    int near = sea->scene->seat == NO_SEAT ? 0 : sea->scene->seat;

    /* The previous player's selected ship is secret, so reset it when the side changes. */
    if (near != sea->near) {
        sea->ship = 0;
        sea->mode = SEA_CHOOSING;
    }
    sea->near = near;
    sea->sonar_fresh = false;
    for (int seat = 0; seat < SEATS; seat++)
        read_fleet(sea, seat);
    read_last_moves(sea);
    if (sea->mode != SEA_NOTING || !sea->scene->plays)
        cycle_ship(sea, 0, SEA_CHOOSING);
    if (sea->mover == NO_SEAT)
        return SOUND_NONE;
    const struct bs_event *event = &sea->last_moves[sea->mover];
    return event->power ? sounds[event->outcome] : SOUND_MOVE;
}

static struct action action_on(const struct sea *sea, int square)
{
    return bs_move_text(
        (struct bs_move){sea->ship, square, sea->mode == SEA_FIRING ? sea->power : 0});
}

bs_squares sea_targets(const struct sea *sea)
{
    bs_squares targets = 0;

    if (sea->mode == SEA_MOVING || sea->mode == SEA_FIRING)
        for (int square = 0; square < BS_SQUARES; square++)
            if (scene_allows(sea->scene, action_on(sea, square).text))
                targets |= bs_bit(square);
    return targets;
}

bool sea_sonar_is_on(const struct sea *sea)
{
    return sea->scene->between_people ? sea->scene->aids->sonar
                                      : switch_is_on(sea->scene->ui, SWITCH_SONAR);
}

void sea_refresh_sonar(struct sea *sea)
{
    if (sea->sonar_fresh)
        return;

    json_auto_t *question =
        json_pack("{ss si}", "ask", "sonar", "seat", sea->sonar_on_own ? sea->near : !sea->near);
    json_auto_t *answer = transcript_query(sea->scene->stream, sea->scene->ply, question, NULL);
    const json_t *counts = json_object_get(
        answer, sea->sonar_ship == ANY_SHIP ? "any" : bs_ship_names[sea->sonar_ship]);
    int fleets = json_int(answer, "fleets", 0);

    for (int square = 0; square < BS_SQUARES; square++) {
        int count = (int)json_integer_value(json_array_get(counts, square));
        if (count == 0 || count >= fleets)
            sea->percents[square] = count ? 100 : 0;
        else
            sea->percents[square] = int_clamp((100 * count + fleets / 2) / fleets, 1, 99);
    }
    sea->sonar_fresh = true;
}

static bool sonar_input(struct sea *sea, int key)
{
    if (key != 's' && key != 'a' && key != 'e')
        return false;
    if (key == 'a')
        sea->sonar_ship = (sea->sonar_ship + 1) % (ANY_SHIP + 1);
    if (key == 'e')
        sea->sonar_on_own ^= true;
    bool flips = key == 's' || !sea_sonar_is_on(sea);
    if (flips && sea->scene->between_people)
        sea->scene->aids->sonar ^= true;
    else if (flips)
        switch_flip(sea->scene->ui, SWITCH_SONAR);
    sea->sonar_fresh = false;
    return true;
}

static void play_on(struct sea *sea, int square)
{
    if (scene_play(sea->scene, action_on(sea, square).text))
        sea->mode = SEA_CHOOSING;
}

static void power_chosen(void *board, int index)
{
    struct sea *sea = board;

    if (index < bs_power[sea->ship])
        sea->power = index + 1;
    else
        play_on(sea, own_ships(sea)->at[sea->ship]);
}

/* Opened by a click on the firing ship. That click cannot also mean a shot at the ship's own
 * square, so the dialog offers that shot too. */
static void choose_power(struct sea *sea)
{
    static const char *const powers[] = {"Power 1\tany ship could have fired it",
                                         "Power 2\trules out your destroyer",
                                         "Power 3\tgives away your battleship"};
    json_t *items = json_array();

    for (int i = 0; i < bs_power[sea->ship] && i < (int)COUNT_OF(powers); i++)
        json_array_append_new(items, json_string(powers[i]));
    json_array_append_new(items, json_string("Fire at its own square\tan enemy may share it"));
    dialog_choose(sea->scene->ui, "Choose the power", items, sea->power - 1, power_chosen, sea);
}

/* A click on a square, or Enter on it. */
static void press(struct sea *sea, int square, bool by_mouse)
{
    int ship = own_ship_on(sea, square);

    sea->cursor = square;
    if (sea->mode == SEA_MOVING && ship == sea->ship)
        sea->mode = SEA_FIRING;
    else if (sea->mode == SEA_FIRING && ship == sea->ship && !sea->aims_at_itself)
        choose_power(sea);
    else if (sea_targets(sea) & bs_bit(square))
        play_on(sea, square);
    else if (ship >= 0)
        select_ship(sea, ship, SEA_MOVING);
    else if (by_mouse)
        cycle_ship(sea, 0, SEA_CHOOSING);
}

static bool move_cursor(struct sea *sea, int key)
{
    struct square at = bs_square(sea->cursor);
    int columns, rows;

    if (!arrow_step(key, &columns, &rows))
        return false;
    if (sea->mode == SEA_CHOOSING)
        cycle_ship(sea, columns + rows, SEA_CHOOSING);
    else
        sea->cursor = bs_index((struct square){int_clamp(at.column + columns, 0, BS_SIZE - 1),
                                               int_clamp(at.row + rows, 0, BS_SIZE - 1)});
    return true;
}

static bool noting_input(struct sea *sea, struct input input)
{
    bool on_square = input.key == K_CLICK && input.target == TARGET_SQUARE;

    if (on_square || input.key == K_ENTER || input.key == ' ') {
        sea->cursor = on_square ? input.value : sea->cursor;
        uint8_t *note = &sea->notes[sea->near][sea->cursor];
        *note = (*note + 1) % NOTE_KINDS;
    } else if (input.key == K_DELETE || input.key == K_BACKSPACE) {
        memset(sea->notes[sea->near], 0, BS_SQUARES);
    } else if (input.key == 'x' || input.key == K_ESCAPE || input.key == K_CLICK) {
        cycle_ship(sea, 0, SEA_CHOOSING);
    } else {
        return move_cursor(sea, input.key);
    }
    return true;
}

static void click(struct sea *sea, struct input input)
{
    if (input.target == TARGET_SQUARE) {
        press(sea, input.value, true);
    } else if (input.target == TARGET_SHIP) {
        if (input.value != sea->ship)
            select_ship(sea, input.value, SEA_CHOOSING);
        press(sea, own_ships(sea)->at[sea->ship], true);
    } else {
        cycle_ship(sea, 0, SEA_CHOOSING);
    }
}

static bool moving_input(struct sea *sea, struct input input)
{
    switch (input.key) {
    case K_CLICK:
        click(sea, input);
        return true;
    case K_ENTER:
    case ' ':
        press(sea, sea->cursor, false);
        return true;
    case K_ESCAPE:
        if (sea->mode == SEA_CHOOSING)
            return false;
        select_ship(sea, sea->ship, sea->mode - 1);
        return true;
    case K_TAB:
    case K_BACKTAB:
        cycle_ship(sea, input.key == K_TAB ? 1 : -1, sea->mode);
        return true;
    case 'm':
        sea->mode = SEA_MOVING;
        return true;
    case 'f':
        sea->mode = SEA_FIRING;
        return true;
    case '1':
    case '2':
    case '3':
        sea->mode = SEA_FIRING;
        sea->power = int_min(input.key - '0', bs_power[sea->ship]);
        return true;
    default:
        return move_cursor(sea, input.key);
    }
}

static bool take_input(void *board, struct input input)
{
    struct sea *sea = board;

    if (sonar_input(sea, input.key))
        return true;
    if (!sea->scene->plays)
        return false;
    if (sea->mode == SEA_NOTING)
        return noting_input(sea, input);
    if (input.key == 'x') {
        sea->mode = SEA_NOTING;
        return true;
    }
    return sea->scene->legal && moving_input(sea, input);
}

static void suggest(void *board, const char *action)
{
    struct sea *sea = board;
    struct bs_move move;

    if (!bs_move_parse(action, &move, NULL))
        return;
    select_ship(sea, move.ship, move.power ? SEA_FIRING : SEA_MOVING);
    sea->aims_at_itself = move.square == sea->cursor;
    sea->cursor = (uint8_t)move.square;
    sea->power = move.power ? move.power : sea->power;
}

const struct board_type blindsearch_board = {
    .summary = "hunt a hidden fleet",
    .credit = "After BlindSearch! by Tea Duck Studio, 2001.",
    .keys =
        (const struct key_help[]){
            {"Click a ship", "Once: mark where it can move. Twice: where it can fire. A third "
                             "time: pick the power, or fire at its own square."},
            {"Click the sea", "On a marked square, act. Anywhere else, cancel."},
            {"Arrows, Tab", "Change ship; once one is selected, the arrows move the cursor."},
            {"Enter, Esc", "Enter is a click at the cursor. Esc steps back."},
            {"m  f  1 2 3", "Go straight to moving, to firing, or to a power."},
            {"s", "Sonar: each square's chance of holding an enemy ship."},
            {"a", "Sonar for any ship, or for one."},
            {"e", "Sonar as the enemy has it: what they can know of your fleet."},
            {"x", "Notes: mark squares for yourself."},
            {"–  ≈  ✶", "Each side's last shot: no wave, high wave, hit."},
            {0},
        },
    .open = open_sea,
    .update = update,
    .draw = sea_draw,
    .draw_public = sea_draw_public,
    .input = take_input,
    .guide = sea_guide,
    .suggest = suggest,
};
