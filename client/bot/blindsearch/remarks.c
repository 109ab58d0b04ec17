/* What there is to say of a move, from what its seat knew. Each phrase is a fact of the deduction,
 * and its chances are the sonar's: every possible fleet counts the same. */
#include "client/bot/blindsearch/teaching.h"

#include "client/bot/blindsearch/position.h"
#include "common/games/blindsearch/wire.h"

struct scene {
    struct bs_fleet own;
    struct bs_belief of_own;         /* what the enemy knows */
    struct bs_sonar sonar;           /* of the enemy's fleet, as are these counts of fleets: */
    int near[BS_SQUARES];            /* with a ship on or next to the square */
    int sunk[BS_SQUARES][BS_POWERS]; /* that would lose a ship to a shot there, by its power */
};

static void count_fleets(struct scene *scene, const struct bs_belief *enemy)
{
    struct bs_fleet fleets[BS_FLEETS_MAX];
    int count = bs_belief_list(enemy, fleets);

    for (const struct bs_fleet *fleet = fleets; fleet < fleets + count; fleet++) {
        bs_squares near = 0;
        for (int ship = 0; ship < BS_SHIPS; ship++) {
            if (fleet->life[ship] == 0)
                continue;
            near |= bs_around(fleet->at[ship]);
            for (int power = (uint8_t)fleet->life[ship]; power <= BS_POWER_MAX; power++)
                scene->sunk[fleet->at[ship]][power]++;
        }
        while (near)
            scene->near[bs_take(&near)]++;
    }
}

static bs_squares reach_of(const struct bs_fleet *fleet)
{
    bs_squares reach = 0;

    for (bs_squares ships = bs_occupied(fleet); ships;)
        reach |= bs_around(bs_take(&ships));
    return reach;
}

/* The count of fleets for the likeliest of these squares. */
static int most_hits(const struct scene *scene, bs_squares squares)
{
    int most = 0;

    while (squares) {
        int hits = scene->sonar.any[bs_take(&squares)];
        most = hits > most ? hits : most;
    }
    return most;
}

static bool is_sure_hit(const struct scene *scene, struct bs_move move)
{
    return move.power && scene->sonar.any[move.square] == scene->sonar.fleets;
}

static bool is_sure_to_sink(const struct scene *scene, struct bs_move move)
{
    return scene->sunk[move.square][move.power] == scene->sonar.fleets;
}

static struct phrase reason_to_fire(const struct scene *scene, struct bs_move move)
{
    int fleets = scene->sonar.fleets, hits = scene->sonar.any[move.square];
    int near = scene->near[move.square], percent = 100 * hits / fleets;

    if (is_sure_hit(scene, move))
        return text_format(is_sure_to_sink(scene, move) ? "this is sure to sink a ship"
                                                        : "a sure hit");
    if (percent > 0 && hits == most_hits(scene, reach_of(&scene->own)))
        return text_format("no shot is likelier to hit (%d%%)", percent);
    if (near > 0 && near < fleets)
        return text_format("this tells whether a ship is near %s",
                           square_name(bs_square(move.square)).text);
    if (percent > 0)
        return text_format("this has a chance to hit (%d%%)", percent);
    return text_format("this keeps your ships where they are");
}

static struct phrase reason_to_sail(const struct scene *scene, struct bs_move move)
{
    const char *name = bs_ship_names[move.ship];
    int from = (uint8_t)scene->own.at[move.ship], target = most_hits(scene, bs_around(move.square));
    bool closes_in = target > most_hits(scene, bs_around(from));

    if (closes_in && target == scene->sonar.fleets)
        return text_format("this brings a sure hit within your %s's reach", name);
    if (scene->near[from] > 0 && scene->near[move.square] == 0)
        return text_format("this takes your %s out of the enemy's reach", name);
    if (closes_in)
        return text_format("this brings a likelier hit within your %s's reach", name);
    if (scene->near[move.square] < scene->near[from])
        return text_format("your %s is less likely to be in the enemy's reach there", name);
    return text_format("this tells the enemy a direction, where a shot would name a square");
}

/* The own ships, one bit each, whose squares the enemy knows. */
static unsigned pinned_ships(const struct bs_belief *of_own, const struct bs_fleet *own)
{
    struct bs_sonar sonar = bs_belief_sonar(of_own);
    unsigned pinned = 0;

    for (int ship = 0; ship < BS_SHIPS; ship++)
        if (own->life[ship] > 0 && sonar.ship[ship][own->at[ship]] == sonar.fleets)
            pinned |= 1U << ship;
    return pinned;
}

/* What a move tells of its own fleet does not depend on the enemy's, so any will do. */
static unsigned pinned_after(const struct scene *scene, struct bs_move move)
{
    struct bs_state state = {{scene->own, scene->own}};
    struct bs_belief of_own = scene->of_own;

    bs_belief_own_move(&of_own, bs_play(&state, 0, move));
    return pinned_ships(&of_own, &state.fleets[0]);
}

/* The gravest fault of the move that the best one does not share. */
static struct phrase mistake_of(const struct scene *scene, struct bs_move move, struct bs_move best)
{
    unsigned given_away = pinned_after(scene, move) & ~pinned_after(scene, best) &
                          ~pinned_ships(&scene->of_own, &scene->own);

    if (is_sure_to_sink(scene, best) && !is_sure_to_sink(scene, move))
        return text_format("this passed up a sure sinking");
    if (is_sure_hit(scene, best) && !is_sure_hit(scene, move))
        return text_format("this passed up a sure hit");
    if (given_away)
        return text_format("this %s gave your %s away", move.power ? "shot" : "move",
                           bs_ship_names[__builtin_ctz(given_away)]);
    if (move.power && !scene->sonar.any[move.square] && best.power && scene->sonar.any[best.square])
        return text_format("no ship could be on %s", square_name(bs_square(move.square)).text);
    return (struct phrase){""};
}

struct remarks bs_explain(const struct transcript *stream, const char *best, const char *played)
{
    int seat = json_int(stream->newest, "turn", 0);
    struct bs_move best_move, played_move;
    struct remarks remarks = {0};
    struct scene scene = {0};
    struct bs_belief enemy;

    if (!bs_fleet_read(json_object_get(stream->newest, "view"), seat, &scene.own, NULL) ||
        !bs_move_parse(best, &best_move, NULL))
        return remarks;
    bs_belief_start(&scene.of_own);
    bs_belief_follow(&scene.of_own, seat, stream->events);
    bs_belief_start(&enemy);
    bs_belief_follow(&enemy, 1 - seat, stream->events);
    scene.sonar = bs_belief_sonar(&enemy);
    count_fleets(&scene, &enemy);

    remarks.reason = (best_move.power ? reason_to_fire : reason_to_sail)(&scene, best_move);
    if (bs_move_parse(played, &played_move, NULL))
        remarks.mistake = mistake_of(&scene, played_move, best_move);
    return remarks;
}
