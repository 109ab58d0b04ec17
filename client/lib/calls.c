/* What all calls have in common: errors, arguments and returned text. */
#include "client/lib/internal.h"
#include "common/fatal.h"
#include "common/text.h"
#include "common/version.h"
#include "proto/line.h"

#include <stdlib.h>
#include <string.h>

_Thread_local struct guard guard;

/* What the call had allocated so far is lost. */
void fatal(const char *cause)
{
    report(guard.error, HIGHWAVE_FATAL, cause);
    longjmp(guard.jump, 1);
}

void *report(highwave_error *error, int code, const char *message)
{
    if (error) {
        error->code = code;
        text_clean(error->message, sizeof error->message, message);
    }
    return NULL;
}

bool is_seat(int seat, highwave_error *error)
{
    return seat == 0 || seat == 1 || reject(error, "a seat is 0 or 1");
}

json_t *read_object(const char *text, const char *name, struct why *why)
{
    json_t *object =
        text ? json_read_object(text, strlen(text), why) : (json_t *)allocated(json_object());

    if (!object)
        why_prefix(why, "%s: ", name);
    return object;
}

char *as_text(json_t *value)
{
    size_t length;
    char *line = message_line(allocated(value), &length);

    json_decref(value);
    line[length - 1] = '\0';
    return line;
}

const char *highwave_version(void)
{
    return HIGHWAVE_VERSION;
}

void highwave_free(char *text)
{
    free(text);
}

static json_t *describe_games(void)
{
    json_t *all = json_object();
    const char *levels[LEVELS_MAX + 1];

    for (const struct game *const *game = games; *game; game++)
        json_object_set_new(all, (*game)->name,
                            json_pack("{so so}", "levels",
                                      json_strings(game_level_names(*game, levels)), "settings",
                                      settings_complete(*game, NULL, NULL)));
    return all;
}

char *highwave_games(highwave_error *error)
{
    GUARD(error, NULL);
    return as_text(describe_games());
}
