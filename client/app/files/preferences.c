#include "client/app/files/preferences.h"

#include "common/memory.h"
#include "common/os/stored.h"
#include "common/text.h"

#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

enum { WINS_TO_SUGGEST = 3 };

#define AS_TITLE(symbol, key, title, standard) title,
const char *const switch_titles[SWITCHES] = {EACH_SWITCH(AS_TITLE)};

#define AS_ENTRY(symbol, key, title, standard) {key, standard},
static const struct {
    const char *key;
    bool standard;
} switches[SWITCHES] = {EACH_SWITCH(AS_ENTRY)};

static const char *login_name(void)
{
    const char *name = getenv("USER");

    if (!name || !*name) {
        const struct passwd *user = getpwuid(getuid());
        name = user ? user->pw_name : "";
    }
    return text_is_line(name, NAME_POINTS_MAX) ? name : "player";
}

static void set_defaults(struct preferences *preferences)
{
    *preferences = (struct preferences){0};
    text_clean(preferences->name, sizeof preferences->name, login_name());
    for (int i = 0; i < SWITCHES; i++)
        preferences->on[i] = switches[i].standard;
    for (int i = 0; i < GAME_COUNT; i++)
        preferences->games[i] = (struct progress){.level = "easy"};
}

static bool read_text(const json_t *object, const char *key, char *text, size_t size,
                      struct why *why)
{
    const char *given = NULL;

    if (!field_string(object, key, FIELD_OPTIONAL, &given, why))
        return false;
    if (given)
        text_clean(text, size, given);
    return true;
}

bool progress_has_lesson(const struct progress *progress, const char *name)
{
    for (int i = 0; i < progress->lesson_count; i++)
        if (text_equal(progress->lessons[i], name))
            return true;
    return false;
}

bool progress_is_none(const struct progress *progress)
{
    return !progress->finished && !progress->lesson_count && !progress->best_streak;
}

static void add_lesson(struct progress *progress, const char *name)
{
    if (progress->lesson_count < LESSONS_MAX && !progress_has_lesson(progress, name))
        text_clean(progress->lessons[progress->lesson_count++], LESSON_NAME_SIZE, name);
}

static bool read_lessons(struct progress *progress, const json_t *object, struct why *why)
{
    json_t *names = NULL, *name;
    size_t i;

    if (!field_array(object, "lessons", FIELD_OPTIONAL, &names, why))
        return false;
    json_array_foreach (names, i, name) {
        if (!json_is_string(name))
            return refuse_key(why, "lessons", "must be a list of names");
        add_lesson(progress, json_string_value(name));
    }
    return true;
}

static bool read_progress(struct progress *progress, const struct game *game, const json_t *all,
                          struct why *why)
{
    json_t *object = NULL;

    if (!field_object(all, game->name, FIELD_OPTIONAL, &object, why))
        return false;
    bool ok =
        read_text(object, "level", progress->level, sizeof progress->level, why) &&
        (game_level_find(game, progress->level) ||
         refuse_key(why, "level", "is not one of this game's levels")) &&
        field_int(object, "wins", FIELD_OPTIONAL, 0, INT_MAX / 2, &progress->wins, why) &&
        field_int(object, "finished", FIELD_OPTIONAL, 0, INT_MAX / 2, &progress->finished, why) &&
        field_int(object, "streak", FIELD_OPTIONAL, 0, INT_MAX / 2, &progress->streak, why) &&
        field_int(object, "best_streak", FIELD_OPTIONAL, 0, INT_MAX / 2, &progress->best_streak,
                  why) &&
        read_lessons(progress, object, why);
    return ok || refuse_under(why, game->name);
}

static bool read_content(struct preferences *preferences, const json_t *content, struct why *why)
{
    json_t *all = NULL;

    set_defaults(preferences);
    bool ok = read_text(content, "name", preferences->name, sizeof preferences->name, why) &&
              (text_is_line(preferences->name, NAME_POINTS_MAX) ||
               refuse_key(why, "name", "must have 1 to %d characters", NAME_POINTS_MAX)) &&
              read_text(content, "look", preferences->look, sizeof preferences->look, why) &&
              read_text(content, "server", preferences->server, sizeof preferences->server, why) &&
              field_object(content, "games", FIELD_OPTIONAL, &all, why);
    for (int i = 0; ok && i < SWITCHES; i++)
        ok = field_bool(content, switches[i].key, FIELD_OPTIONAL, &preferences->on[i], why);
    for (int i = 0; ok && i < GAME_COUNT; i++)
        ok = read_progress(&preferences->games[i], games[i], all, why);
    return ok;
}

static bool check(const json_t *content, struct why *why)
{
    struct preferences scratch;

    return read_content(&scratch, content, why);
}

static const struct stored_file file = {USER_CONFIG, "preferences.json", FILE_SHARED, check};

bool preferences_load(struct preferences *preferences, struct why *why)
{
    json_auto_t *content = stored_read(&file, why);

    set_defaults(preferences);
    return content && read_content(preferences, content, why);
}

/* Only this key is written, so that what another client has saved meanwhile stays. */
static bool save(const char *key, json_t *value, struct why *why)
{
    json_auto_t *owned = value;
    struct stored_change change;

    if (!stored_begin(&change, &file, why))
        return false;
    json_object_set(change.content, key, owned);
    return stored_commit(&change, why);
}

bool preferences_set_name(struct preferences *preferences, const char *name, struct why *why)
{
    return save("name", json_string(text_clean(preferences->name, sizeof preferences->name, name)),
                why);
}

bool preferences_set_server(struct preferences *preferences, const char *address, struct why *why)
{
    return save("server",
                json_string(text_clean(preferences->server, sizeof preferences->server, address)),
                why);
}

bool preferences_flip(struct preferences *preferences, enum user_switch which, struct why *why)
{
    preferences->on[which] ^= true;
    return save(switches[which].key, json_boolean(preferences->on[which]), why);
}

bool preferences_note_offer(const char *server_id)
{
    struct stored_change change;

    if (!stored_begin(&change, &file, NULL))
        return true;

    json_t *offered = stored_object(change.content, "record_offered");
    bool is_new = !json_object_get(offered, server_id);
    json_object_set_new(offered, server_id, json_true());
    stored_commit(&change, NULL);
    return is_new;
}

/* Counts start from what the file says now. If it cannot be read, they go on in memory. */
static struct progress *begin_progress(struct preferences *preferences, const struct game *game,
                                       struct stored_change *change)
{
    struct progress *progress = &preferences->games[game_index(game)];

    if (stored_begin(change, &file, NULL))
        read_progress(progress, game, json_object_get(change->content, "games"), NULL);
    return progress;
}

static void commit_progress(const struct progress *progress, const struct game *game,
                            struct stored_change *change)
{
    if (!change->content)
        return;

    json_t *object = stored_object(stored_object(change->content, "games"), game->name);
    json_object_update_new(object, json_pack("{ss si si}", "level", progress->level, "wins",
                                             progress->wins, "finished", progress->finished));
    if (progress->best_streak)
        json_object_update_new(object, json_pack("{si si}", "streak", progress->streak,
                                                 "best_streak", progress->best_streak));
    json_object_del(object, "lessons");
    for (int i = 0; i < progress->lesson_count; i++)
        json_array_append_new(stored_array(object, "lessons"), json_string(progress->lessons[i]));
    stored_commit(change, NULL);
}

void preferences_count_lesson(struct preferences *preferences, const struct game *game,
                              const char *name)
{
    struct stored_change change;
    struct progress *progress = begin_progress(preferences, game, &change);

    add_lesson(progress, name);
    commit_progress(progress, game, &change);
}

void preferences_count_puzzle(struct preferences *preferences, const struct game *game, bool solved)
{
    struct stored_change change;
    struct progress *progress = begin_progress(preferences, game, &change);

    progress->streak = solved ? progress->streak + 1 : 0;
    if (progress->streak > progress->best_streak)
        progress->best_streak = progress->streak;
    commit_progress(progress, game, &change);
}

void preferences_choose_level(struct preferences *preferences, const struct game *game,
                              const char *level)
{
    struct stored_change change;
    struct progress *progress = begin_progress(preferences, game, &change);

    if (!text_equal(progress->level, level) && game_level_find(game, level)) {
        text_clean(progress->level, sizeof progress->level, level);
        progress->wins = 0;
    }
    commit_progress(progress, game, &change);
}

const char *preferences_count_match(struct preferences *preferences, const struct game *game,
                                    const char *beaten_level)
{
    struct stored_change change;
    struct progress *progress = begin_progress(preferences, game, &change);
    bool counts = text_equal(progress->level, beaten_level);

    progress->finished++;
    progress->wins += counts;
    commit_progress(progress, game, &change);
    return counts && progress->wins >= WINS_TO_SUGGEST ? game_level_after(game, beaten_level)
                                                       : NULL;
}
