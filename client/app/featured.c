#include "client/app/featured.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "proto/request_challenge.h"

#include <stdlib.h>

enum {
    LIVE_STEP_MS = 700, /* computers move faster than anyone could follow */
    BEHIND_MAX = 4,
    REPLAY_STEP_MS = 500,
    REPLAY_MS = 15000, /* at most */
    RESULT_MS = 4000,
    STANDINGS_MS = 8000,
    STALLED_MS = 45000,
    ASK_AGAIN_MS = 1000,
};

static void show(struct featured *featured, enum featured_scene scene, int next_step_ms)
{
    featured->scene = scene;
    event_add_ms(featured->step, next_step_ms);
    featured->listener(featured->context);
}

static void ask_soon(struct featured *featured)
{
    featured->is_stale = true;
    if (!evtimer_pending(featured->ask, NULL))
        event_active(featured->ask, 0, 0);
}

static void end_match(struct featured *featured, int rest_ms)
{
    client_match_close(featured->match);
    featured->match = NULL;
    featured->is_resting = true;
    show(featured, FEATURED_BETWEEN, rest_ms);
}

const struct transcript *featured_stream(const struct featured *featured)
{
    const struct client_match *match = featured->match;

    return featured->scene != FEATURED_LIVE && match->log.over
               ? &match->log
               : client_match_stream(match, NO_SEAT);
}

static bool has_stalled(const struct featured *featured)
{
    return featured->scene == FEATURED_LIVE && clock_ms() >= featured->moved_at + STALLED_MS;
}

static void step_replay(struct featured *featured)
{
    int last = featured->match->ply, step_ms = REPLAY_MS / (last + 1);

    if (++featured->ply < last) {
        show(featured, FEATURED_REPLAY, step_ms < REPLAY_STEP_MS ? step_ms : REPLAY_STEP_MS);
        return;
    }
    featured->ply = last;
    show(featured, FEATURED_RESULT, RESULT_MS);
}

static void step_live(struct featured *featured)
{
    const struct client_match *match = featured->match;

    if (match->log.over && match->game->has_secrets) {
        featured->ply = -1;
        step_replay(featured);
    } else if (match->log.over) {
        step_replay(featured);
    } else if (featured->ply != match->ply) {
        featured->ply = abs(match->ply - featured->ply) > BEHIND_MAX || featured->ply > match->ply
                            ? match->ply
                            : featured->ply + 1;
        featured->moved_at = clock_ms();
        show(featured, FEATURED_LIVE, LIVE_STEP_MS);
    } else {
        if (has_stalled(featured))
            ask_soon(featured);
        event_add_ms(featured->step, has_stalled(featured) ? STANDINGS_MS : LIVE_STEP_MS / 4);
    }
}

static void on_step(evutil_socket_t unused, short what, void *context)
{
    struct featured *featured = context;

    (void)unused, (void)what;
    if (featured->scene == FEATURED_LIVE) {
        step_live(featured);
    } else if (featured->scene == FEATURED_REPLAY) {
        step_replay(featured);
    } else if (featured->scene == FEATURED_RESULT) {
        end_match(featured, featured->tournament ? STANDINGS_MS : 0);
    } else if (featured->match && featured->match->ply >= 0) {
        featured->ply = featured->match->ply;
        featured->moved_at = clock_ms();
        featured->count++;
        show(featured, FEATURED_LIVE, LIVE_STEP_MS);
    } else {
        featured->is_resting = false;
        ask_soon(featured);
    }
}

/* A catch-up comes all at once, so the first step waits for the next turn of the loop. */
static void on_match_news(void *context, enum match_news news)
{
    struct featured *featured = context;

    if (news == NEWS_FAILED || news == NEWS_REWOUND ||
        (news == NEWS_LOGGED && !featured->match->log.over))
        end_match(featured, ASK_AGAIN_MS);
    else if (news == NEWS_STARTED ||
             (has_stalled(featured) && (news == NEWS_MOVED || news == NEWS_LOGGED)))
        event_add_ms(featured->step, 0);
    else
        featured->listener(featured->context);
}

static void on_tournament_news(void *context, enum tournament_news news)
{
    struct featured *featured = context;

    if (news == TOURNAMENT_FAILED) {
        client_tournament_close(featured->tournament);
        featured->tournament = NULL;
    }
    featured->listener(featured->context);
}

static void follow_tournament(struct featured *featured, const char *code)
{
    struct seat_plan watcher = {SEAT_OPEN};

    if (featured->tournament && text_equal(featured->tournament->code, code))
        return;
    client_tournament_close(featured->tournament);
    seat_plan_set_name(&watcher, featured->name, NULL);
    featured->tournament = client_tournament_open(featured->app, &featured->lobby->server, code,
                                                  &watcher, false, NULL);
    if (featured->tournament)
        client_tournament_listen(featured->tournament, on_tournament_news, featured);
}

static void follow_match(struct featured *featured, const char *code)
{
    if (!*code || featured->is_resting ||
        (featured->match && (!has_stalled(featured) || text_equal(featured->match->code, code))))
        return;
    client_match_close(featured->match);
    featured->scene = FEATURED_BETWEEN;
    featured->match =
        client_match_watch(featured->app, &featured->lobby->server, code, featured->name, NULL);
    if (!featured->match)
        return;
    featured->match->discards_log = true;
    client_match_listen(featured->match, on_match_news, featured);
}

static const char *match_to_avoid(const struct featured *featured)
{
    return has_stalled(featured) ? featured->match->code : NULL;
}

/* A 0.1 server features nothing, so there the newest running match will do. */
static const char *match_of(const struct featured *featured, const json_t *answer)
{
    const json_t *match;
    size_t i;

    json_array_foreach (json_object_get(answer, "matches"), i, match)
        if (!json_is(match, "match", match_to_avoid(featured)))
            return json_text(match, "match");
    return json_text(answer, "match");
}

static void on_answer(void *context, const json_t *answer, const struct why *why)
{
    struct featured *featured = context;

    (void)why;
    featured->is_asking = false;
    featured->is_stale |= !answer;
    event_add_ms(featured->ask, ASK_AGAIN_MS);
    if (!answer)
        return;
    follow_tournament(featured, json_text(answer, "tournament"));
    follow_match(featured, match_of(featured, answer));
    featured->listener(featured->context);
}

static void on_ask(evutil_socket_t unused, short what, void *context)
{
    struct featured *featured = context;
    const struct list_matches_request running = {MATCH_RUNNING, .limit = 2, .notify = true};

    (void)unused, (void)what;
    if (!featured->is_stale || featured->is_asking || featured->lobby->status != LINK_UP)
        return;
    featured->is_stale = false;
    featured->is_asking = true;
    lobby_ask(featured->lobby,
              featured->lobby->server.revision < 2
                  ? list_matches_request_write(running)
                  : get_featured_request_write(match_to_avoid(featured), true),
              on_answer, featured);
}

static void on_lobby_news(void *context, enum lobby_news news)
{
    struct featured *featured = context;

    ask_soon(featured);
    if (featured->lobby->status == LINK_FAILED) {
        client_match_close(featured->match);
        featured->match = NULL;
        featured->scene = FEATURED_FAILED;
    }
    if (news == LOBBY_LINK)
        featured->listener(featured->context);
}

struct featured *featured_open(struct app *app, const struct server_target *server,
                               const char *name, featured_listener *listener, void *context,
                               struct why *why)
{
    struct featured *featured = xmalloc(sizeof *featured);

    *featured = (struct featured){app,
                                  lobby_open_as(app, server, name, on_lobby_news, featured, why),
                                  .step = allocated(evtimer_new(app->base, on_step, featured)),
                                  .ask = allocated(evtimer_new(app->base, on_ask, featured)),
                                  .listener = listener,
                                  .context = context};
    text_clean(featured->name, sizeof featured->name, name);
    if (featured->lobby)
        return featured;
    featured_close(featured);
    return NULL;
}

void featured_close(struct featured *featured)
{
    if (!featured)
        return;
    client_match_close(featured->match);
    client_tournament_close(featured->tournament);
    lobby_close(featured->lobby);
    event_free(featured->step);
    event_free(featured->ask);
    free(featured);
}
