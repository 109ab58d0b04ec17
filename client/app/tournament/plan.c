#include "client/app/tournament/plan.h"

#include "common/memory.h"
#include "common/os/secret.h"
#include "common/text.h"

const struct setting tournament_options[] = {
    {"games", SETTING_NUMBER, 1, TOURNAMENT_GAMES_MAX, 1, "How often each pair meets"},
    {"minutes", SETTING_NUMBER, 1, TOURNAMENT_MINUTES_MAX, 30,
     "How long matches go on being paired"},
    {"no_show_seconds", SETTING_NUMBER, 1, NO_SHOW_SECONDS_MAX, NO_SHOW_SECONDS_USUAL,
     "How long an entrant may keep another waiting, before forfeiting that match"},
    {"play", SETTING_SWITCH, 0, 1, 1, "Whether you enter it yourself"},
    {"private", SETTING_SWITCH, 0, 1, 0, "Leaves it out of the lobby, for those who have its code"},
    {0},
};

static const struct setting *find_option(const char *name)
{
    for (const struct setting *option = tournament_options; option->name; option++)
        if (text_equal(option->name, name))
            return option;
    return NULL;
}

void tournament_plan_init(struct tournament_plan *plan, const struct game *game)
{
    *plan = (struct tournament_plan){.options = json_object()};
    for (const struct setting *option = tournament_options; option->name; option++)
        json_object_set_new(plan->options, option->name,
                            option->kind == SETTING_SWITCH ? json_boolean(option->standard)
                                                           : json_integer(option->standard));
    tournament_plan_set_game(plan, game);
}

void tournament_plan_clear(struct tournament_plan *plan)
{
    json_replace(&plan->options, NULL);
    json_replace(&plan->settings, NULL);
}

void tournament_plan_set_game(struct tournament_plan *plan, const struct game *game)
{
    json_auto_t *bounds = tournament_settings(game);

    plan->game = game;
    json_replace(&plan->settings, allocated(settings_complete(game, bounds, NULL)));
}

bool tournament_plan_has(const struct tournament_plan *plan, const struct setting *setting)
{
    return setting->kind != SETTING_START &&
           !text_equal(setting->name, plan->format == FORMAT_TIMED ? "games" : "minutes");
}

static json_t *values_with(const struct tournament_plan *plan, const char *name)
{
    return find_option(name) ? plan->options : plan->settings;
}

int tournament_plan_value(const struct tournament_plan *plan, const struct setting *setting)
{
    return setting_value(setting, values_with(plan, setting->name));
}

bool tournament_plan_set(struct tournament_plan *plan, const char *name, const char *text,
                         struct why *why)
{
    if (text_equal(name, "name"))
        return (!*text || name_check(text, why)) && text_clean(plan->name, sizeof plan->name, text);

    const struct setting *setting =
        find_option(name) ? find_option(name) : setting_find(plan->game, name, why);
    if (setting && !tournament_plan_has(plan, setting))
        return refuse(why, "this tournament has no setting '%s'", name);

    json_t *value = setting ? setting_parse(setting, text, why) : NULL;
    return value && json_object_set_new(values_with(plan, name), name, value) == 0;
}

json_t *tournament_plan_request(const struct tournament_plan *plan, struct why *why)
{
    json_auto_t *settings = settings_complete(plan->game, plan->settings, why);
    const struct secret once = secret_new();
    bool timed = plan->format == FORMAT_TIMED;

    if (!settings)
        return NULL;
    return create_tournament_request_write((struct create_tournament_request){
        plan->game, plan->format, *plan->name ? plan->name : NULL, once.text, settings,
        .games = timed ? 0 : json_int(plan->options, "games", 0),
        .minutes = timed ? json_int(plan->options, "minutes", 0) : 0,
        .no_show_seconds = json_int(plan->options, "no_show_seconds", 0),
        .private = json_flag(plan->options, "private")});
}
