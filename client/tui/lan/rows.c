#include "client/tui/lan/rows.h"

#include "client/app/words.h"

enum { CODE_WIDTH = 8, GAME_WIDTH = 13 };

void row_draw_player(struct canvas *canvas, struct rect row, unsigned style, const json_t *player)
{
    struct phrase mark = words_mark(player);

    if (text_width(mark.text) > row.width / 2 && json_flag(player, "bot"))
        mark = text_format(" (%s)", *json_text(player, "level")     ? json_text(player, "level")
                                    : json_flag(player, "recorded") ? "bot"
                                                                    : "guest");

    int x = canvas_fit(canvas, row.x, row.y, row.width - text_width(mark.text), style,
                       json_text(player, "name"));
    canvas_text(canvas, x, row.y, INK_FAINT, mark.text);
}

void row_draw_match(struct canvas *canvas, struct rect row, const json_t *match, const char *note)
{
    int x = row.x + CODE_WIDTH + GAME_WIDTH, end = row.x + row.width;

    canvas_fit(canvas, row.x, row.y, CODE_WIDTH - 1, INK_ACCENT, json_text(match, "match"));
    canvas_fit(canvas, row.x + CODE_WIDTH, row.y, GAME_WIDTH - 1, INK_PLAIN, words_game(match));
    x = canvas_fit(canvas, x, row.y, end - x, BOLD, words_players(match).text) + 2;
    x = int_max(x, end - text_width(note));
    if (end - x > 3)
        canvas_fit(canvas, x, row.y, end - x, INK_FAINT, note);
}

struct phrase row_describe_match(const json_t *match)
{
    const struct phrase outcome =
        json_object_get(match, "reason") ? words_outcome(match) : (struct phrase){""};

    return text_format("%s%s%s; %s", words_date(json_text(match, "created")).text,
                       *outcome.text ? "; " : "", outcome.text, words_rules(match).text);
}
