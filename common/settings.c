#include "common/settings.h"

#include "common/game.h"
#include "common/memory.h"
#include "common/text.h"

#include <string.h>

json_t *preset_settings(const struct preset *preset)
{
    json_t *settings = json_object();

    for (const struct preset_value *value = preset->values; value && value->name; value++)
        json_object_set_new(settings, value->name, json_integer(value->number));
    return settings;
}

const struct setting *setting_find(const struct game *game, const char *name, struct why *why)
{
    for (const struct setting *setting = game->settings; setting->name; setting++)
        if (strcmp(setting->name, name) == 0)
            return setting;
    why_set(why, "%s has no setting '%.40s'; it has", game->title, name);
    for (const struct setting *setting = game->settings; setting->name; setting++)
        why_append(why, "%s %s", setting == game->settings ? "" : ",", setting->name);
    return NULL;
}

json_t *setting_parse(const struct setting *setting, const char *text, struct why *why)
{
    static const char *const no_yes[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    int word = text_index(text_trimmed(text).text, no_yes, COUNT_OF(no_yes));
    long number;

    switch (setting->kind) {
    case SETTING_NUMBER:
        if (text_to_typed_long(text, setting->min, setting->max, &number))
            return json_integer(number);
        why_set(why, "%s must be a whole number from %d to %d", setting->name, setting->min,
                setting->max);
        break;
    case SETTING_SWITCH:
        if (word >= 0)
            return json_boolean(word % 2);
        why_set(why, "%s must be true or false", setting->name);
        break;
    case SETTING_START:
        why_set(why, "%s comes from a file", setting->name);
        break;
    }
    return NULL;
}

bool settings_assign(json_t *settings, const struct game *game, const char *word, struct why *why)
{
    const char *equals = strchr(word, '=');

    if (!equals)
        return refuse(why, "--set takes NAME=VALUE, not '%s'", word);

    const struct setting *setting =
        setting_find(game, text_format("%.*s", (int)(equals - word), word).text, why);
    return setting && json_object_set_new(settings, setting->name,
                                          setting_parse(setting, equals + 1, why)) == 0;
}

static bool copy_setting(const struct setting *setting, const json_t *given, json_t *settings,
                         struct why *why)
{
    int number = setting->standard;
    bool on = setting->standard;
    json_t *start = NULL;

    switch (setting->kind) {
    case SETTING_NUMBER:
        if (!field_int(given, setting->name, FIELD_OPTIONAL, setting->min, setting->max, &number,
                       why))
            return false;
        json_object_set_new(settings, setting->name, json_integer(number));
        break;
    case SETTING_SWITCH:
        if (!field_bool(given, setting->name, FIELD_OPTIONAL, &on, why))
            return false;
        json_object_set_new(settings, setting->name, json_boolean(on));
        break;
    case SETTING_START:
        if (!field_object(given, setting->name, FIELD_OPTIONAL, &start, why))
            return false;
        if (start)
            json_object_set(settings, setting->name, start);
        break;
    }
    return true;
}

json_t *settings_read(const struct game *game, const json_t *given, struct why *why)
{
    json_t *settings = json_object();
    bool ok = true;

    for (const struct setting *setting = game->settings; ok && setting->name; setting++)
        ok = copy_setting(setting, given, settings, why);
    if (ok && (!game->check_settings || game->check_settings(settings, why)))
        return settings;
    json_decref(settings);
    return NULL;
}

json_t *settings_complete(const struct game *game, const json_t *given, struct why *why)
{
    const char *name;
    json_t *value;

    json_object_foreach ((json_t *)given, name, value)
        if (!setting_find(game, name, why))
            return NULL;
    return settings_read(game, given, why);
}

int setting_value(const struct setting *setting, const json_t *settings)
{
    const json_t *value = json_object_get(settings, setting->name);

    return json_is_boolean(value) || json_is_object(value)
               ? !json_is_false(value)
               : json_int(settings, setting->name, setting->standard);
}

json_t *settings_changed(const struct game *game, const json_t *settings)
{
    json_t *changed = json_copy((json_t *)settings);

    for (const struct setting *setting = game->settings; setting->name; setting++)
        if (setting_value(setting, settings) == setting->standard)
            json_object_del(changed, setting->name);
    return changed;
}

bool settings_are_standard(const struct game *game, const json_t *settings)
{
    for (const struct setting *setting = game->settings; setting->name; setting++)
        if (!setting->is_clock && setting_value(setting, settings) != setting->standard)
            return false;
    return true;
}

const struct setting *settings_start(const struct game *game)
{
    for (const struct setting *setting = game->settings; setting->name; setting++)
        if (setting->kind == SETTING_START)
            return setting;
    return NULL;
}
