#include "client/app/tournament/tournament_words.h"
#include "client/app/words.h"
#include "client/tui/kit/bars.h"
#include "client/tui/tournament/screen.h"
#include "common/os/clock.h"

static void draw_toolbar(const struct tournament_screen *screen, struct canvas *canvas, int y)
{
    const struct client_tournament *tournament = screen->tournament;
    bool organizes = tournament_can_organize(tournament),
         is_open = json_is(tournament->state, "status", "open");

    buttons_draw(canvas, (struct rect){0, y, canvas->width, 1},
                 (const struct button[]){{'1', "Standings", !screen->tables.is_cross},
                                         {'2', "Cross table", screen->tables.is_cross},
                                         {'l', "Link"},
                                         {'s', "Start", .hidden = !organizes || !is_open},
                                         {'b', "Add computer", .hidden = !organizes},
                                         {'x', "Remove", .hidden = !organizes},
                                         {'f', "End", .hidden = !organizes},
                                         {0}});
}

static void draw_footer(const struct tournament_screen *screen, struct canvas *canvas)
{
    const struct client_tournament *tournament = screen->tournament;
    json_auto_t *matches = tables_matches(&screen->tables);
    const json_t *newest = json_array_get(matches, json_array_size(matches) - 1);
    const char *enter = tournament_way_in(tournament);
    const struct button buttons[] = {
        {'e', enter ? enter : "", .hidden = !enter},
        {'p', "Pause", .hidden = !tournament_can_pause(tournament)},
        {'w', "Withdraw", .hidden = !tournament_can_withdraw(tournament)},
        {K_ENTER,
         json_array_size(matches) > 1           ? "Matches"
         : json_is(newest, "status", "running") ? "Watch"
                                                : "Replay",
         .hidden = !newest},
        {'?', "Help"},
        {K_ESCAPE, "Leave"},
        {0},
    };

    if (tournament->link_down)
        footer_draw(canvas, INK_WARN | BOLD, wording("link.down", NULL, NULL).text, buttons);
    else if (*screen->message.text)
        footer_draw(canvas, PAPER_ALERT, screen->message.text, buttons);
    else
        footer_draw(canvas, INK_PLAIN,
                    newest ? tournament_words_match(tournament, newest).text : "", buttons);
}

void tournament_screen_draw(void *self, struct canvas *canvas)
{
    struct tournament_screen *screen = self;
    const struct client_tournament *tournament = screen->tournament;
    const json_t *state = tournament->state;
    struct rect text = {2, 2, canvas->width - 4, 2};

    if (!state || tournament->has_failed) {
        header_draw(canvas, "Tournament", tournament->code, NULL);
        text.height = canvas->height - 4;
        canvas_wrap(canvas, text, tournament->has_failed ? INK_BAD | BOLD : INK_FAINT,
                    tournament->has_failed ? tournament->error.text : "Asking the server…");
        footer_draw(canvas, INK_PLAIN, NULL, (const struct button[]){{K_ESCAPE, "Back"}, {0}});
        return;
    }

    struct rect body =
        header_draw(canvas, tournament_words_title(state).text, tournament_words_format(state).text,
                    text_format("%s  %s", tournament->code,
                                tournament_words_status(tournament, clock_ms()).text)
                        .text);
    const struct phrase rules = text_format("%s %s.", tournament_words_tie_breaks(state).text,
                                            tournament_words_rules(state).text);
    int rule_rows =
        screen->tables.is_cross
            ? 1
            : int_min(3, canvas_wrap(NULL, (struct rect){.width = text.width}, 0, rules.text));

    if (json_int(state, "ms_left", -1) >= 0 ||
        json_int(json_object_get(state, "you"), "forfeit_ms", -1) >= 0)
        canvas_expire(canvas, 500);
    draw_toolbar(screen, canvas, body.y);
    canvas_wrap(canvas, text,
                (client_tournament_user_is(tournament, "away") ? INK_WARN : INK_GOOD) | BOLD,
                tournament_words_next(tournament, clock_ms()).text);
    tables_draw(&screen->tables, canvas,
                (struct rect){0, body.y + 3, body.width, body.height - 3 - rule_rows});
    canvas_wrap(canvas,
                (struct rect){text.x, body.y + body.height - rule_rows, text.width, rule_rows},
                INK_FAINT,
                screen->tables.is_cross
                    ? "A row's points against each column; * is being played. < and > page."
                    : rules.text);
    draw_footer(screen, canvas);
}
