#include "client/cli/flags.h"

#include "client/plain/plain.h"
#include "client/tui/tui.h"
#include "common/memory.h"
#include "common/text.h"

#include <string.h>

bool person_of_flags(const struct app *app, const struct person_flags *flags,
                     struct seat_plan *plan, struct why *why)
{
    *plan = seat_plan_of_user(&app->preferences);
    plan->kind = flags->guest ? SEAT_GUEST : SEAT_PLAYER;
    return (!flags->name || seat_plan_set_name(plan, flags->name, why)) &&
           (!flags->look || seat_plan_set_look(plan, flags->look, why));
}

bool match_flags_name_a_bot(const struct match_flags *flags)
{
    return flags->level || flags->lookahead != BOT_UNSET || flags->skill != BOT_UNSET ||
           flags->think_ms != BOT_UNSET;
}

static int given_or(int given, int otherwise)
{
    return given == BOT_UNSET ? otherwise : given;
}

static bool plan_seats(const struct app *app, const struct match_flags *flags,
                       const struct seat_plan *other, enum seat_kind substitute,
                       struct setup *setup, struct why *why)
{
    static const char *const seats[] = {"0", "1", "random"};
    int seat = flags->seat ? text_index(flags->seat, seats, COUNT_OF(seats)) : 0;
    struct bot_options bot = setup->seats[1].bot;
    struct seat_plan user;

    if (seat < 0)
        return refuse(why, "--seat takes 0, 1 or random, not '%s'", flags->seat);
    if (flags->level)
        bot = BOT_OPTIONS_DEFAULT; /* --level overrides the saved bot settings */
    if (!person_of_flags(app, &flags->person, &user, why) ||
        (flags->level && !bot_options_set_level(&bot, setup->game, flags->level, why)))
        return false;
    if (setup->game->has_lookahead) {
        bot.lookahead = given_or(flags->lookahead, bot.lookahead);
        bot.skill = given_or(flags->skill, bot.skill);
    } else if (flags->lookahead != BOT_UNSET || flags->skill != BOT_UNSET) {
        fprintf(stderr, "highwave: --lookahead and --skill do nothing in %s; use --level\n",
                setup->game->title);
    }
    bot.think_ms = given_or(flags->think_ms, bot.think_ms);
    setup->toss = seat == SEATS;
    setup->seats[seat == 1] = flags->watch ? (struct seat_plan){.kind = substitute} : user;
    setup->seats[seat != 1] = *other;
    setup->seats[0].bot = setup->seats[1].bot = bot;
    return true;
}

/* A setting that names a grid is only noted in `grid`: it must be applied after the others. */
static bool apply_setting(struct setup *setup, const char *word, const char **grid, struct why *why)
{
    const struct setting *start = settings_start(setup->game);
    const char *equals = strchr(word, '=');

    if (!equals)
        return refuse(why, "--set takes NAME=VALUE, not '%s'", word);
    const struct phrase name = text_format("%.*s", (int)(equals - word), word);
    if (!start || !text_equal(name.text, start->name))
        return setup_set(setup, name.text, equals + 1, why);
    *grid = equals + 1;
    return true;
}

/* With no name, picks the first game, or with a grid the first game that has grids. */
static const struct game *choose_game(const char *name, bool with_grid, struct why *why)
{
    for (const struct game *const *game = games; !name && *game; game++)
        if (!with_grid || settings_start(*game))
            return *game;
    return game_find(name ? name : "", why);
}

int setup_of_flags(struct app *app, const struct command_line *command, const char *game,
                   const struct match_flags *flags, const struct seat_plan *other,
                   enum seat_kind substitute, struct setup *setup)
{
    struct why why;
    const char *grid = flags->grid;
    const struct game *chosen = choose_game(game, grid != NULL, &why);
    int status = COMMAND_GO_ON;

    if (!chosen)
        return command_misuse(command, "%s", why.text);
    if (!setup_init(setup, chosen, &app->preferences, &why))
        why_set(&app->warning, "%s%s%s", app->warning.text, *app->warning.text ? ". Also " : "",
                why.text);

    bool ok = plan_seats(app, flags, other, substitute, setup, &why) &&
              (!flags->preset || setup_use_preset(setup, flags->preset, &why)) &&
              (!grid || settings_start(chosen) || refuse(&why, "%s has no grids", chosen->title));
    for (int i = 0; ok && i < flags->settings.count; i++)
        ok = apply_setting(setup, flags->settings.words[i], &grid, &why);
    if (ok && grid && !setup_use_grid(setup, grid, &why))
        status = command_failure(&why);
    else if (!ok || !setup_check(setup, &why))
        status = command_misuse(command, "%s", why.text);
    if (status != COMMAND_GO_ON)
        setup_clear(setup);
    return status;
}

bool wants_full_screen(const struct person_flags *flags)
{
    return !flags->plain && terminal_usable();
}

int run_match(struct app *app, struct client_match *match, const struct person_flags *flags,
              const struct why *why)
{
    struct seat_plan who;

    if (!match)
        return command_failure(why);
    if (wants_full_screen(flags)) {
        struct ui *ui = ui_new(app);
        match_screen_show(ui, match);
        return tui_run(ui, NULL);
    }
    person_of_flags(app, flags, &who, NULL);
    return plain_console(app, &match->server, &who, match);
}
