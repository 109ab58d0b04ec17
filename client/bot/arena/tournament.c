#include "client/bot/arena/tournament.h"

#include "client/net/local_server.h"
#include "common/memory.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { BAR_WIDTH = 40 };

struct job {
    struct runner *runner;
    struct arena_match *match; /* NULL while idle */
    json_t *settings;
    int seated[SEATS];
    int number;
};

struct runner {
    const struct tournament *tournament;
    struct standings *standings;
    struct event_base *base;
    struct local_server server;
    int (*pairs)[SEATS], pair_count;
    int started, finished, total;
    struct job jobs[JOBS_MAX];
    bool failed;
    struct why *why;
};

static void list_pairs(struct runner *runner)
{
    const struct tournament *tournament = runner->tournament;
    int count = tournament->entrant_count;

    runner->pairs = xcalloc(count * count, sizeof *runner->pairs);
    for (int first = 0; first < count; first++) {
        for (int second = first + 1; second < count; second++) {
            if ((tournament->gauntlet && first != 0) || (tournament->ladder && second != first + 1))
                continue;
            runner->pairs[runner->pair_count][0] = first;
            runner->pairs[runner->pair_count++][1] = second;
        }
    }
    runner->total = runner->pair_count * tournament->games;
}

/* Where a game can start from a saved position, both matches of a round get the same one. */
static json_t *settings_of_round(const struct tournament *tournament, int round, struct why *why)
{
    const struct setting *start = settings_start(tournament->game);
    json_t *settings = json_copy(tournament->settings);
    struct rng rng = rng_seeded(tournament->seed + round);

    if (start && !json_object_get(settings, start->name) &&
        json_object_set_new(settings, start->name,
                            tournament->game->roll_setup(tournament->settings, &rng, why)) != 0) {
        json_decref(settings);
        return NULL;
    }
    return settings;
}

static void erase_progress(void)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + 32, "");
}

static void show_progress(const struct runner *runner)
{
    char bar[BAR_WIDTH + 1] = "";

    for (int64_t i = 0; i < BAR_WIDTH; i++)
        bar[i] = i * runner->total < (int64_t)runner->finished * BAR_WIDTH ? '#' : '.';
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r[%s] %d of %d matches", bar, runner->finished, runner->total);
}

static void fail(struct runner *runner, const struct why *why)
{
    *runner->why = *why;
    runner->failed = true;
    event_base_loopbreak(runner->base);
}

static void clear_job(struct job *job)
{
    arena_match_free(job->match);
    json_decref(job->settings);
    *job = (struct job){0};
}

static void on_done(void *context, const struct outcome *outcome);

/* Every pair plays its first match before any plays its second, so an interrupted run is still
 * fair. */
static void start_next(struct runner *runner, struct job *job)
{
    const struct tournament *tournament = runner->tournament;
    const int *pair = runner->pairs[runner->started % runner->pair_count];
    int game = runner->started / runner->pair_count, swap = game % SEATS;
    struct why why;

    *job = (struct job){runner, .settings = settings_of_round(tournament, game / SEATS, &why),
                        .seated = {pair[swap], pair[1 - swap]}, .number = ++runner->started};
    if (!job->settings) {
        fail(runner, &why);
        return;
    }
    const struct arena_match_options options = {
        tournament->game,
        job->settings,
        {&tournament->entrants[job->seated[0]], &tournament->entrants[job->seated[1]]},
        runner->server.address,
        tournament->move_ms,
        tournament->folder,
        job->number,
    };
    job->match = arena_match_open(runner->base, &options, on_done, job);
}

static void on_done(void *context, const struct outcome *outcome)
{
    struct job *job = context;
    struct runner *runner = job->runner;

    if (outcome->result == RESULT_NONE) {
        fail(runner, &outcome->why);
        return;
    }
    if (outcome->forfeited_by != NO_SEAT) {
        erase_progress();
        fprintf(stderr, "match %d: %s forfeits: it %s\n", job->number,
                runner->tournament->entrants[job->seated[outcome->forfeited_by]].name,
                outcome->why.text);
    }
    standings_add(runner->standings, job->seated, outcome);
    clear_job(job);
    if (++runner->finished == runner->total)
        event_base_loopbreak(runner->base);
    else if (runner->started < runner->total)
        start_next(runner, job);
    show_progress(runner);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    struct runner *runner = context;
    struct why why;

    (void)what;
    if (number != SIGCHLD) {
        why_set(&why, "interrupted after %d of %d matches", runner->finished, runner->total);
        fail(runner, &why);
        return;
    }
    for (struct job *job = runner->jobs; job < runner->jobs + JOBS_MAX; job++)
        if (job->match)
            arena_match_check_programs(job->match);
}

static void run_matches(struct runner *runner)
{
    static const int numbers[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    struct event *signals[COUNT_OF(numbers)];

    runner->base = allocated(event_base_new());
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        signals[i] = allocated(evsignal_new(runner->base, numbers[i], on_signal, runner));
        evsignal_add(signals[i], NULL);
    }
    for (int i = 0; i < runner->tournament->jobs && i < runner->total; i++)
        start_next(runner, &runner->jobs[i]);
    show_progress(runner);
    if (!runner->failed)
        event_base_dispatch(runner->base);
    erase_progress();
    for (int i = 0; i < JOBS_MAX; i++)
        clear_job(&runner->jobs[i]);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        event_free(signals[i]);
    event_base_free(runner->base);
}

bool tournament_run(const struct tournament *tournament, struct standings *standings,
                    struct why *why)
{
    static const char *const arguments[] = {
        "--listen=127.0.0.1:0", "--temporary", "--no-discovery", "--grace=2", "--max-wait=0", NULL};
    struct runner runner = {tournament, standings, .why = why};

    if (!local_server_start(&runner.server, arguments, "", NULL, why))
        return false;
    list_pairs(&runner);
    run_matches(&runner);
    local_server_stop(&runner.server);
    free(runner.pairs);
    return !runner.failed;
}
