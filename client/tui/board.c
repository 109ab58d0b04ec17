#include "client/tui/board.h"

#include "common/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define AS_DECLARATION(name) extern const struct board_type name##_board;
EACH_GAME(AS_DECLARATION)

const struct board_type *board_type(const struct game *game)
{
#define AS_ENTRY(name) &name##_board,
    static const struct board_type *const types[] = {EACH_GAME(AS_ENTRY)};

    return types[game_index(game)];
}

const struct game *board_game_with_editor(void)
{
    const struct game *const *game = games;

    while (*game && !board_type(*game)->edit)
        game++;
    return *game;
}

void scene_draw_name(const struct scene *scene, struct canvas *canvas, struct rect row,
                     unsigned style, int seat)
{
    const char *first = json_text(transcript_player(scene->stream, 0), "name"),
               *second = json_text(transcript_player(scene->stream, 1), "name"),
               *order = seat ? " 2nd" : " 1st";

    if (json_flag(transcript_player(scene->stream, seat), "namesake")) {
        order = " guest";
    } else if (strncmp(first, second, row.width - 1) != 0 ||
               json_flag(transcript_player(scene->stream, !seat), "namesake")) {
        canvas_fit(canvas, row.x, row.y, row.width, style, scene->names[seat]);
        return;
    }
    int x = canvas_fit(canvas, row.x, row.y, row.width - text_width(order), style,
                       seat ? second : first);
    canvas_text(canvas, x, row.y, style, order);
}

bool scene_allows(const struct scene *scene, const char *action)
{
    for (size_t i = 0; i < json_array_size(scene->legal); i++)
        if (text_equal(json_string_value(json_array_get(scene->legal, i)), action))
            return true;
    return false;
}

bool scene_play(const struct scene *scene, const char *action)
{
    if (!scene_allows(scene, action))
        return false;
    scene->play(scene->context, action);
    return true;
}

int scene_frame(const struct scene *scene, struct canvas *canvas, int frames)
{
    int64_t elapsed = canvas->now - scene->animation_start;
    int length = ANIMATION_MS / frames;

    if (!scene->animation_start || elapsed >= length * frames)
        return -1;
    elapsed = elapsed < 0 ? 0 : elapsed;
    canvas_expire(canvas, length - (int)(elapsed % length));
    return (int)(elapsed / length);
}

bool arrow_step(int key, int *columns, int *rows)
{
    *columns = (key == K_RIGHT) - (key == K_LEFT);
    *rows = (key == K_DOWN) - (key == K_UP);
    return *columns || *rows;
}

void guide_say(struct guide *guide, unsigned style, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(guide->message, sizeof guide->message, format, arguments);
    va_end(arguments);
    guide->style = style;
}

void guide_key(struct guide *guide, int key, const char *label)
{
    if (guide->key_count < GUIDE_KEYS_MAX)
        guide->keys[guide->key_count++] = (struct button){key, label};
}
