#include "client/app/files/game_settings.h"

#include "common/os/stored.h"

/* settings_complete() checks this too, but without the key by which the line is found. */
static bool check_names(const struct game *game, json_t *given, struct why *why)
{
    const char *name;
    json_t *value;

    json_object_foreach (given, name, value)
        if (!setting_find(game, name, why))
            return refuse_under(why, name);
    return true;
}

static bool check_section_keys(const struct game *game, json_t *section, struct why *why)
{
    if (json_check_keys(section, (const char *[]){"settings", "computer", NULL}, why))
        return true;
    for (const struct setting *setting = game->settings; setting->name; setting++)
        if (json_object_get(section, setting->name))
            return refuse_key(why, setting->name, "belongs inside \"settings\": {...}");
    return false;
}

static bool read_game(struct game_settings *settings, const struct game *game,
                      const json_t *content, struct why *why)
{
    json_t *section = NULL, *given = NULL, *computer = NULL, *values;
    struct bot_options bot;

    if (!field_object(content, game->name, FIELD_OPTIONAL, &section, why))
        return false;
    if (!check_section_keys(game, section, why) ||
        !field_object(section, "settings", FIELD_OPTIONAL, &given, why) ||
        !field_object(section, "computer", FIELD_OPTIONAL, &computer, why) ||
        !json_check_keys(computer, (const char *[]){"lookahead", "skill", "think_ms", NULL}, why) ||
        !bot_options_read(&bot, game, computer, why) || !check_names(game, given, why) ||
        !(values = settings_complete(game, given, why)))
        return refuse_under(why, game->name);
    /* Version 0.1 saved these two for every game, though they did nothing in some. */
    if (!game->has_lookahead)
        bot.lookahead = bot.skill = BOT_UNSET;
    *settings = (struct game_settings){values, bot.lookahead, bot.skill, bot.think_ms};
    return true;
}

static bool check(const json_t *content, struct why *why)
{
#define AS_KEY(name) #name,
    static const char *const keys[] = {"version", EACH_GAME(AS_KEY) NULL};
    struct game_settings scratch;

    for (const struct game *const *game = games; *game; game++) {
        if (!read_game(&scratch, *game, content, why))
            return false;
        game_settings_clear(&scratch);
    }
    return json_check_keys(content, keys, why);
}

static const struct stored_file file = {USER_CONFIG, "settings.json", FILE_SHARED, check};

void game_settings_default(struct game_settings *settings, const struct game *game)
{
    read_game(settings, game, NULL, NULL);
}

bool game_settings_load(struct game_settings *settings, const struct game *game, struct why *why)
{
    json_auto_t *content = stored_read(&file, why);

    return read_game(settings, game, content, why) && content;
}

static json_t *section_of(const struct game_settings *settings, const struct game *game)
{
    const struct bot_options bot = {"", settings->think_ms, settings->lookahead, settings->skill};
    json_t *values = json_copy(settings->values), *computer = json_object();

    if (settings_start(game))
        json_object_del(values, settings_start(game)->name);
    bot_options_write(&bot, computer);
    json_object_del(computer, "level");
    return json_pack("{s{so so}}", game->name, "settings", values, "computer", computer);
}

bool game_settings_save(const struct game_settings *settings, const struct game *game,
                        struct why *why)
{
    json_auto_t *section = section_of(settings, game);
    struct stored_change change;

    if (!check(section, why) || !stored_begin(&change, &file, why))
        return false;
    json_object_update(change.content, section);
    return stored_commit(&change, why);
}

void game_settings_clear(struct game_settings *settings)
{
    json_replace(&settings->values, NULL);
}
