#include "common/bot_options.h"

#include "common/text.h"

bool bot_options_set_level(struct bot_options *options, const struct game *game, const char *level,
                           struct why *why)
{
    const struct game_level *known = game_level_find(game, level);

    if (known)
        return text_clean(options->level, sizeof options->level, known->name);
    why_set(why, "%s has no level '%.40s'; it has", game->title, level);
    for (known = game->levels; known->name; known++)
        why_append(why, "%s %s", known == game->levels ? "" : ",", known->name);
    return false;
}

bool bot_options_read(struct bot_options *options, const struct game *game, const json_t *object,
                      struct why *why)
{
    const char *level = NULL;

    *options = BOT_OPTIONS_DEFAULT;
    for (const struct game_level *known = game->levels; known->name; known++)
        level = known->name; /* the strongest is the default */
    return field_string(object, "level", FIELD_OPTIONAL, &level, why) &&
           (!level || bot_options_set_level(options, game, level, why)) &&
           field_int(object, "think_ms", FIELD_OPTIONAL, 1, BOT_THINK_MS_MAX, &options->think_ms,
                     why) &&
           field_int(object, "lookahead", FIELD_OPTIONAL, 0, BOT_LOOKAHEAD_MAX, &options->lookahead,
                     why) &&
           field_int(object, "skill", FIELD_OPTIONAL, 0, BOT_SKILL_MAX, &options->skill, why);
}

static void write_if_set(json_t *object, const char *key, int value)
{
    if (value != BOT_UNSET)
        json_object_set_new(object, key, json_integer(value));
}

void bot_options_write(const struct bot_options *options, json_t *object)
{
    json_object_set_new(object, "level", json_string(options->level));
    write_if_set(object, "think_ms", options->think_ms);
    write_if_set(object, "lookahead", options->lookahead);
    write_if_set(object, "skill", options->skill);
}
