/* The big screen, in a terminal. It needs no keys. */
#include "client/app/featured.h"
#include "client/app/invitation.h"
#include "client/app/tournament/tournament_words.h"
#include "client/app/words.h"
#include "client/tui/board_view.h"
#include "client/tui/lan/lan.h"
#include "client/tui/tournament/tables.h"
#include "common/memory.h"
#include "common/os/clock.h"

#include <stdlib.h>

struct featured_screen {
    struct ui *ui;
    struct featured *featured;
    struct board_view view;
};

static bool shows_match(const struct featured *featured)
{
    return featured->scene != FEATURED_BETWEEN && featured->scene != FEATURED_FAILED;
}

static void on_change(void *self)
{
    struct featured_screen *screen = self;
    const struct featured *featured = screen->featured;

    ui_redraw(screen->ui);
    if (featured->scene == FEATURED_FAILED)
        ui_fail(screen->ui, screen, featured->lobby->error.text);
    if (!shows_match(featured)) {
        board_view_close(&screen->view);
        return;
    }

    const struct transcript *stream = featured_stream(featured);
    if (!screen->view.board)
        board_view_open(&screen->view, stream);
    board_view_read_names(&screen->view, stream);
    board_view_show(&screen->view,
                    (struct viewpoint){stream, NO_SEAT, NO_SEAT, featured->scene != FEATURED_LIVE},
                    featured->ply,
                    featured->scene == FEATURED_LIVE && featured->ply == screen->view.scene.ply + 1,
                    NULL, 0);
}

static void draw_footer(const struct featured_screen *screen, struct canvas *canvas, unsigned style,
                        const char *text)
{
    const struct featured *featured = screen->featured;
    bool is_down = featured->lobby->status == LINK_DOWN;
    const struct phrase link = invitation_link(featured->app, &featured->lobby->server, NULL);

    footer_draw(canvas, is_down ? PAPER_ALERT : style,
                is_down ? wording("link.down", NULL, NULL).text : text,
                (const struct button[]){
                    {K_ESCAPE, "Leave"},
                    {K_NONE, text_format("Play at %s", link.text).text, .hidden = !*link.text},
                    {0}});
}

static void draw_match(struct featured_screen *screen, struct canvas *canvas)
{
    const struct featured *featured = screen->featured;
    const struct transcript *stream = featured_stream(featured);
    struct board_view *view = &screen->view;
    bool is_live = featured->scene == FEATURED_LIVE;
    const struct phrase clocks = words_clocks(featured->match->state, NO_SEAT, clock_ms());
    char *move = words_ply(stream, featured->ply, NO_SEAT);
    const struct rect body = rect_body(canvas);

    if (is_live && *clocks.text)
        canvas_expire(canvas, 500);
    board_view_draw_header(view, canvas, is_live ? clocks.text : "replay");
    if (is_live && view->type->draw_public)
        view->type->draw_public(view->board, canvas, body);
    else
        board_view_draw_log(view, canvas, view->type->draw(view->board, canvas, body), false);
    if (is_live)
        draw_footer(screen, canvas, BOLD, move);
    else
        draw_footer(screen, canvas, PAPER_SELECTED | BOLD, words_result(stream, NO_SEAT).text);
    free(move);
}

static void draw_between(const struct featured_screen *screen, struct canvas *canvas)
{
    const struct featured *featured = screen->featured;
    const struct server_target *server = &featured->lobby->server;
    const struct client_tournament *tournament =
        featured->tournament && featured->tournament->state ? featured->tournament : NULL;
    bool takes_entries = tournament && !json_is(tournament->state, "status", "finished");
    const struct phrase link =
        invitation_link(featured->app, server, takes_entries ? tournament->code : NULL);
    struct rect text = {2, 3, canvas->width - 4, canvas->height - 5};

    draw_footer(screen, canvas, INK_PLAIN,
                takes_entries
                    ? text_format("To enter: %s", *link.text ? link.text : tournament->code).text
                    : "");
    if (featured->scene == FEATURED_FAILED) {
        canvas_wrap(canvas, text, INK_BAD | BOLD, featured->lobby->error.text);
        return;
    }
    lan_draw_qr(canvas, &text, link.text);
    if (!tournament) {
        header_draw(canvas, "highwave", server->server_name, NULL);
        canvas_wrap(canvas, text, INK_PLAIN,
                    "No match is being shown. The next one appears here as it starts.");
        return;
    }
    canvas_expire(canvas, 1000);
    header_draw(canvas, tournament_words_title(tournament->state).text,
                tournament_words_format(tournament->state).text,
                tournament_words_status(tournament, clock_ms()).text);
    tables_draw_leaders(tournament, canvas, text);
}

static void draw(void *self, struct canvas *canvas)
{
    struct featured_screen *screen = self;

    if (screen->view.board)
        draw_match(screen, canvas);
    else
        draw_between(screen, canvas);
}

static void take_input(void *self, struct input input)
{
    struct featured_screen *screen = self;

    if (input.key == K_ESCAPE || input.key == 'q')
        ui_close(screen->ui, screen);
    else if (screen->view.board)
        screen->view.type->input(screen->view.board, input);
}

static void release(void *self)
{
    struct featured_screen *screen = self;

    board_view_close(&screen->view);
    featured_close(screen->featured);
    free(screen);
}

bool lan_show_featured(struct ui *ui, const struct server_target *server, const char *name,
                       struct why *why)
{
    static const struct screen_type type = {draw, take_input, .release = release};
    struct featured_screen *screen = xmalloc(sizeof *screen);

    *screen = (struct featured_screen){
        ui, featured_open(ui_app(ui), server, name, on_change, screen, why),
        .view.scene = {ui, .between_people = true}};
    if (!screen->featured) {
        free(screen);
        return false;
    }
    ui_push(ui, &type, screen);
    return true;
}
