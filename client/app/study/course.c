#include "client/app/study/course.h"

#include "common/embedded.h"
#include "common/text.h"

extern const struct embedded_file lesson_files[];

const json_t *course_lessons(const struct game *game)
{
    static json_t *courses[GAME_COUNT];
    json_t **course = &courses[game_index(game)];
    const struct phrase path = text_format("%s/lessons.json", game->name);

    for (const struct embedded_file *file = lesson_files; file->name && !*course; file++)
        if (text_equal(file->name, path.text))
            *course = json_loads(file->bytes, 0, NULL);
    return *course;
}

bool course_is_done(const struct preferences *preferences, const struct game *game, int lesson)
{
    return progress_has_lesson(&preferences->games[game_index(game)],
                               json_text(json_array_get(course_lessons(game), lesson), "name"));
}

int course_count_done(const struct preferences *preferences, const struct game *game)
{
    int done = 0;

    for (int i = 0; i < (int)json_array_size(course_lessons(game)); i++)
        done += course_is_done(preferences, game, i);
    return done;
}
