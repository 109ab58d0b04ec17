/* The big screen, as lines of text. */
#include "client/app/featured.h"
#include "client/app/invitation.h"
#include "client/app/words.h"
#include "client/net/stop_signals.h"
#include "client/plain/console.h"
#include "common/os/command_line.h"

#include <stdlib.h>

/* What has been printed. */
struct printer {
    struct featured *featured;
    enum featured_scene scene;
    int count, ply;
    bool has_waited, link_down;
    json_t *standings;
    bool is_interrupted;
};

static void say_between(struct printer *printer)
{
    const struct featured *featured = printer->featured;
    const struct client_tournament *tournament = featured->tournament;
    json_t *standings = tournament ? json_object_get(tournament->state, "standings") : NULL;
    const struct phrase link = invitation_link(featured->app, &featured->lobby->server, NULL);

    if (!printer->has_waited && !featured->match && featured->lobby->status == LINK_UP)
        say("Waiting for the next match on %s.%s%s", featured->lobby->server.server_name,
            *link.text ? " Play at " : "", link.text);
    printer->has_waited |= featured->lobby->status == LINK_UP;
    if (!standings || json_equal(standings, printer->standings))
        return;
    json_replace(&printer->standings, json_incref(standings));
    say_standings(tournament, LEADERS);
}

/* A replay in lines is its moves with nothing hidden, and the last board. */
static void say_match(struct printer *printer)
{
    const struct featured *featured = printer->featured;
    const struct transcript *stream = featured_stream(featured);
    const struct game_text *text = game_text(stream->game);
    int printed = printer->ply;

    if (featured->count != printer->count) {
        say("%s %s: %s", stream->game->title, featured->match->code,
            words_players(stream->start).text);
        printed = featured->ply - 1;
    } else if (featured->ply < printed) {
        say("The match is over. Here it is again, with everything revealed.");
        printed = 0;
    }
    for (int ply = printed < 0 ? 1 : printed + 1; ply <= featured->ply; ply++)
        say_ply(stream, ply, NO_SEAT);
    if (featured->scene == FEATURED_LIVE && printed != featured->ply && text->print_public)
        text->print_public(stream, featured->ply, stdout);
    else if (featured->scene == FEATURED_LIVE
                 ? printed != featured->ply
                 : featured->scene == FEATURED_RESULT && printer->scene != FEATURED_RESULT)
        print_board(stream, featured->ply, NO_SEAT);
    if (featured->scene == FEATURED_RESULT && printer->scene != FEATURED_RESULT)
        say("%s", words_result(stream, NO_SEAT).text);
    printer->count = featured->count;
    printer->ply = featured->ply;
    printer->has_waited = false;
    json_replace(&printer->standings, NULL);
}

static void on_change(void *context)
{
    struct printer *printer = context;
    const struct featured *featured = printer->featured;
    bool is_down = featured->lobby->status == LINK_DOWN;

    if (featured->scene == FEATURED_FAILED)
        return;
    if (is_down != printer->link_down)
        say_link_status(is_down);
    printer->link_down = is_down;
    (featured->scene == FEATURED_BETWEEN ? say_between : say_match)(printer);
    printer->scene = featured->scene;
}

static void on_notice(void *unused, const char *text)
{
    (void)unused;
    say("%s", text);
}

static void on_signal(evutil_socket_t number, short what, void *printer)
{
    (void)number, (void)what;
    ((struct printer *)printer)->is_interrupted = true;
}

int plain_featured(struct app *app, const struct server_target *server, const char *name)
{
    struct printer printer = {0};
    struct why why = {"cannot write the output"};

    if (!(printer.featured = featured_open(app, server, name, on_change, &printer, &why)))
        return command_failure(&why);

    struct stop_signals signals = stop_signals_watch(app->base, on_signal, &printer);
    app->notices.listener = on_notice;
    while (!printer.is_interrupted && printer.featured->scene != FEATURED_FAILED &&
           fflush(stdout) == 0)
        event_base_loop(app->base, EVLOOP_ONCE);
    if (printer.featured->scene == FEATURED_FAILED)
        why = printer.featured->lobby->error;
    stop_signals_clear(&signals);
    featured_close(printer.featured);
    json_decref(printer.standings);
    return printer.is_interrupted ? EXIT_SUCCESS : command_failure(&why);
}
