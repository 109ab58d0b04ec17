#include "client/net/entrant.h"

#include "common/bot_options.h"
#include "common/text.h"

#include <string.h>

bool entrant_parse(struct entrant *entrant, const char *text, const struct game *game,
                   struct why *why)
{
    const char *equals = strchr(text, '=');
    struct bot_options options;

    *entrant = (struct entrant){.think_ms = BOT_UNSET, .seed = BOT_UNSET};
    if (!equals) {
        if (!bot_options_set_level(&options, game, text, why)) {
            why_append(why, ". Enter a program as NAME=COMMAND");
            return false;
        }
        entrant->level = game_level_find(game, options.level)->name;
        text_clean(entrant->name, sizeof entrant->name, options.level);
        return true;
    }
    if (equals - text < NAME_SIZE)
        memcpy(entrant->name, text, equals - text);
    if (!text_is_line(entrant->name, NAME_POINTS_MAX))
        return refuse(why, "in '%.40s', the name must have 1 to %d characters, and no controls",
                      text, NAME_POINTS_MAX);
    entrant->command = equals + 1;
    return entrant->command[strspn(entrant->command, " \t\r\n")] ||
           refuse(why, "%s has no command after the =", entrant->name);
}
