/* What the bottom lines say at each step of a move. */
#include "client/tui/blindsearch/sea.h"

#include "common/memory.h"

static void guide_moving(const struct sea *sea, struct guide *guide, bool marked)
{
    const char *ship = bs_ship_names[sea->ship];

    if (marked)
        guide_say(guide, BOLD, "Move the %s to %s.", ship,
                  square_name(bs_square(sea->cursor)).text);
    else
        guide_say(guide, BOLD, "Move the %s: pick a ○ square. Or pick the ship again to fire.",
                  ship);
    guide->tip = "The enemy is told which ship moves and which way, but not where it is.";
    guide_key(guide, K_NONE, "Arrows pick");
    guide_key(guide, K_ENTER, marked ? "Move" : "Select");
    guide_key(guide, 'f', "Fire instead");
}

static void guide_firing(const struct sea *sea, struct guide *guide, bool marked)
{
    int most = bs_power[sea->ship];
    const char *ship = bs_ship_names[sea->ship];

    marked = marked &&
             (sea->aims_at_itself || sea->cursor != sea->fleets[sea->near].ships.at[sea->ship]);
    if (marked)
        guide_say(guide, BOLD, "Fire the %s at %s, power %d.", ship,
                  square_name(bs_square(sea->cursor)).text, sea->power);
    else
        guide_say(guide, BOLD, "Fire the %s, power %d: pick a + square, or the ship for the power.",
                  ship, sea->power);
    guide->tip = "A high wave means an enemy next to the target. But your shot tells them that you "
                 "are next to it too.";
    guide_key(guide, K_NONE, "Arrows aim");
    guide_key(guide, K_ENTER, marked ? "Fire" : "Select");
    for (int power = 1; power <= most && most > 1; power++) {
        guide_key(guide, '0' + power, power == most ? "Full" : power == 1 ? "Weak" : "Medium");
        guide->keys[guide->key_count - 1].on = power == sea->power;
    }
    guide_key(guide, 'm', "Move");
}

/* One for each of a player's turns. */
static const char *opening_tip(const struct sea *sea)
{
    static const char *const tips[] = {
        "Three enemy ships hide on this same sea. Sink them all.",
        "The sonar gives each square's chance of holding an enemy ship.",
        "Each side's last shot is marked: – no wave, ≈ high wave, ✶ hit.",
        "Press e to see what the enemy can know of your fleet. Move a ship that is found.",
    };

    return tips[sea->scene->ply / SEATS % COUNT_OF(tips)];
}

void sea_guide(void *board, struct guide *guide)
{
    const struct sea *sea = board;
    bool marked = sea_targets(sea) & bs_bit(sea->cursor);

    if (sea->mode == SEA_CHOOSING) {
        guide_say(guide, BOLD, "Your move. Choose a ship: once to move it, twice to fire.");
        guide->tip = opening_tip(sea);
        guide_key(guide, K_NONE, "Arrows change ship");
        guide_key(guide, K_ENTER, "Select");
        guide_key(guide, 'm', "Move");
        guide_key(guide, 'f', "Fire");
        return;
    }
    if (sea->mode == SEA_NOTING) {
        guide_say(guide, BOLD, "Notes: pick a square to mark it × ? or !. Only you see them.");
        guide_key(guide, K_ENTER, "Mark");
        guide_key(guide, K_DELETE, "Clear all");
    } else {
        (sea->mode == SEA_MOVING ? guide_moving : guide_firing)(sea, guide, marked);
    }
    guide_key(guide, K_ESCAPE, "Back");
}
