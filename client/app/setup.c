#include "client/app/setup.h"

#include "client/app/files/game_settings.h"
#include "client/app/files/grids.h"
#include "common/memory.h"
#include "common/text.h"
#include "proto/request.h"

#include <strings.h>

const char *const ship_looks[] = {"arrow", "dart", "rocket", "saucer", NULL};

struct seat_plan seat_plan_of_user(const struct preferences *preferences)
{
    struct seat_plan plan = {.kind = SEAT_PLAYER, .bot = BOT_OPTIONS_DEFAULT};

    seat_plan_set_name(&plan, preferences->name, NULL);
    seat_plan_set_look(&plan, preferences->look, NULL);
    return plan;
}

bool seat_plan_is_here(const struct seat_plan *plan)
{
    return plan->kind == SEAT_PLAYER || plan->kind == SEAT_GUEST;
}

bool seat_plan_set_name(struct seat_plan *plan, const char *name, struct why *why)
{
    if (!name_check(name, why))
        return false;
    text_clean(plan->name, sizeof plan->name, name);
    return true;
}

bool seat_plan_set_look(struct seat_plan *plan, const char *look, struct why *why)
{
    int known = text_index(look, ship_looks, COUNT_OF(ship_looks) - 1);

    if (*look && known < 0) {
        why_set(why, "there is no look '%.40s'; there are", look);
        why_append_list(why, ship_looks);
        return false;
    }
    text_clean(plan->look, sizeof plan->look, *look ? ship_looks[known] : "");
    return true;
}

bool setup_init(struct setup *setup, const struct game *game, const struct preferences *preferences,
                struct why *why)
{
    struct game_settings saved;
    bool loaded = game_settings_load(&saved, game, why);
    struct bot_options bot = {"", saved.think_ms, saved.lookahead, saved.skill};

    text_clean(bot.level, sizeof bot.level, preferences->games[game_index(game)].level);
    *setup = (struct setup){.game = game,
                            .settings = saved.values,
                            .seats = {seat_plan_of_user(preferences), {.kind = SEAT_COMPUTER}}};
    setup->seats[0].bot = setup->seats[1].bot = bot;
    return loaded;
}

void setup_clear(struct setup *setup)
{
    json_replace(&setup->settings, NULL);
}

bool setup_set(struct setup *setup, const char *name, const char *text, struct why *why)
{
    const struct setting *setting = setting_find(setup->game, name, why);

    if (setting && setting->kind == SETTING_START)
        return setup_use_grid(setup, text, why);
    json_t *value = setting ? setting_parse(setting, text, why) : NULL;
    return value && json_object_set_new(setup->settings, name, value) == 0;
}

static const struct preset *find_preset(const struct game *game, const char *name, struct why *why)
{
    why_set(why, "%s has no preset '%.40s'", game->title, name);
    for (const struct preset *each = game->presets; each && each->name; each++) {
        if (strcasecmp(each->name, name) == 0)
            return each;
        why_append(why, "%s%s", each == game->presets ? "; it has " : ", ", each->name);
    }
    return NULL;
}

bool setup_use_preset(struct setup *setup, const char *name, struct why *why)
{
    const struct preset *preset = find_preset(setup->game, name, why);

    if (!preset)
        return false;
    json_auto_t *values = preset_settings(preset);
    for (const struct setting *each = setup->game->settings; each->name; each++)
        if (each->is_clock && !json_object_get(values, each->name))
            json_object_set(values, each->name, json_object_get(setup->settings, each->name));
    json_replace(&setup->settings, allocated(settings_complete(setup->game, values, NULL)));
    return true;
}

bool setup_use_grid(struct setup *setup, const char *name_or_path, struct why *why)
{
    const struct setting *start = settings_start(setup->game);

    if (!name_or_path) {
        if (start)
            json_object_del(setup->settings, start->name);
        return true;
    }
    json_t *grid = grid_load(setup->game, name_or_path, why);
    if (!grid)
        return false;
    json_auto_t *trial = json_copy(setup->settings);
    json_object_set_new(trial, start->name, grid);
    json_auto_t *exact = settings_complete(setup->game, trial, why);
    if (!exact)
        return refuse_in(why, "%s: ", name_or_path);
    json_object_set(setup->settings, start->name, json_object_get(exact, start->name));
    return true;
}

bool setup_check(const struct setup *setup, struct why *why)
{
    json_auto_t *exact = settings_complete(setup->game, setup->settings, why);

    for (int seat = 0; exact && seat < SEATS; seat++)
        if (seat_plan_is_here(&setup->seats[seat]) && !*setup->seats[seat].name)
            return refuse(why, "each person needs a name");
    return exact != NULL;
}
