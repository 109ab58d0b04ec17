#include "client/bot/arena/runner.h"

#include "client/net/local_server.h"
#include "client/net/stop_signals.h"
#include "common/bot_options.h"
#include "common/memory.h"
#include "common/os/loop.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 40, ROUNDS_HELD_MAX = 2 * JOBS_MAX };

/* A round stays in memory until all of it is over, since the files of one match would show the
 * other's deal. */
struct held_round {
    struct round round;
    json_t *settings;
    int started;
};

/* Room for one of the matches that are played at once. */
struct slot {
    struct runner *runner;
    struct arena_match *match; /* NULL while idle */
    struct held_round *held;
    int nth; /* match of that round */
};

struct runner {
    const struct plan *plan;
    struct journal *journal;
    struct progress *progress;
    struct why *why;
    bool failed;

    struct event_base *base;
    struct local_server server;
    uint64_t seed;
    int (*pairs)[SEATS], pair_count;
    int rounds_paired;
    int64_t total;
    struct held_round *held[ROUNDS_HELD_MAX]; /* oldest first */
    int held_count;
    struct slot slots[JOBS_MAX];
};

static void erase_progress(void)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + 32, "");
}

static void show_progress(const struct runner *runner)
{
    int finished = runner->progress->matches;
    char bar[BAR_WIDTH + 1] = "";

    if (!isatty(STDERR_FILENO))
        return;
    for (int64_t i = 0; i < BAR_WIDTH; i++)
        bar[i] = i * runner->total < (int64_t)finished * BAR_WIDTH ? '#' : '.';
    if (runner->plan->has_sprt)
        fprintf(stderr, "\r%d matches, LLR %5.2f ", finished, sprt_llr(&runner->progress->sprt));
    else
        fprintf(stderr, "\r[%s] %d of %" PRId64 " matches", bar, finished, runner->total);
}

static void fail(struct runner *runner, const struct why *why)
{
    *runner->why = *why;
    runner->failed = true;
    event_base_loopbreak(runner->base);
}

static bool is_finished(const struct runner *runner)
{
    return runner->progress->matches == runner->total ||
           (runner->plan->has_sprt && sprt_verdict(&runner->progress->sprt) != SPRT_UNDECIDED);
}

/* Where a game can start from a saved position, every pair's round of that index gets the same. */
static json_t *settings_of_round(const struct runner *runner, int index, struct why *why)
{
    const struct plan *plan = runner->plan;
    const struct setting *start = settings_start(plan->game);
    json_t *settings = json_copy(plan->settings);
    struct rng rng = rng_seeded(runner->seed + index);

    if (start && !json_object_get(settings, start->name) &&
        json_object_set_new(settings, start->name,
                            plan->game->roll_setup(plan->settings, &rng, why)) != 0) {
        json_decref(settings);
        return NULL;
    }
    return settings;
}

/* Every pair plays a round before any plays its next, so an interrupted run is still fair. The
 * numbers go through every pair's first match, then every pair's second, and so on. */
static bool pair_next(struct runner *runner, struct round *round)
{
    int count = runner->pair_count;

    while (runner->rounds_paired / count * SEATS < runner->plan->games) {
        int pair = runner->rounds_paired % count, index = runner->rounds_paired++ / count;
        int number = SEATS * index * count + pair + 1;
        *round = (struct round){
            {runner->pairs[pair][0], runner->pairs[pair][1]}, index, {number, number + count}};
        if (!progress_has(runner->progress, round))
            return true;
    }
    return false;
}

/* A round with a match that has not been started, or NULL. */
static struct held_round *round_to_play(struct runner *runner)
{
    struct held_round *held = runner->held_count ? runner->held[runner->held_count - 1] : NULL;
    struct round round = {0};
    struct why why;

    if (held && held->started < round_length(runner->plan, &held->round))
        return held;
    if (runner->held_count == ROUNDS_HELD_MAX || !pair_next(runner, &round))
        return NULL;
    held = runner->held[runner->held_count++] = xmalloc(sizeof *held);
    *held = (struct held_round){round, settings_of_round(runner, round.index, &why)};
    if (held->settings)
        return held;
    fail(runner, &why);
    return NULL;
}

static void drop_round(struct runner *runner, int at)
{
    struct held_round *held = runner->held[at];

    for (int i = 0; i < SEATS * MATCH_FILES; i++)
        free(held->round.files[i % SEATS].texts[i / SEATS].bytes);
    json_decref(held->settings);
    free(held);
    for (runner->held_count--; at < runner->held_count; at++)
        runner->held[at] = runner->held[at + 1];
}

/* A hash, so that no seed that is handed out says anything of another. */
static struct secret seed_for(const struct runner *runner, const struct round *round, int use)
{
    return secret_hash(
        text_format("%" PRIu64 " %s %d", runner->seed, round_key(round).text, use).text);
}

static void on_done(void *context, const struct outcome *outcome);

static void start_match(struct runner *runner, struct slot *slot, struct held_round *held)
{
    const struct plan *plan = runner->plan;
    struct arena_match_options options = {plan->game,
                                          held->settings,
                                          .server = runner->server.address,
                                          .host_key = runner->server.host_key.text,
                                          .deal = seed_for(runner, &held->round, 0),
                                          .move_ms = plan->move_ms};

    *slot = (struct slot){runner, .held = held, .nth = held->started++};
    struct rng choices = secret_rng_of(seed_for(runner, &held->round, 1 + slot->nth).text);
    for (int seat = 0; seat < SEATS; seat++) {
        options.entrants[seat] = plan->entrants[round_entrant(&held->round, slot->nth, seat)];
        if (plan->seed != BOT_UNSET)
            options.entrants[seat].seed = rng_below(&choices, INT_MAX);
    }
    slot->match = arena_match_open(runner->base, &options, on_done, slot);
}

static void fill_slots(struct runner *runner)
{
    struct held_round *held;

    for (struct slot *slot = runner->slots; slot < runner->slots + runner->plan->jobs; slot++)
        if (!slot->match && !runner->failed && (held = round_to_play(runner)))
            start_match(runner, slot, held);
    show_progress(runner);
}

/* The SPRT takes rounds in the order of their start, or quick ones would have more say. */
static void save_finished_rounds(struct runner *runner)
{
    struct why why;

    for (int at = 0; at < runner->held_count && !runner->failed && !is_finished(runner);) {
        const struct held_round *held = runner->held[at];
        if (!round_is_over(runner->plan, &held->round)) {
            at = runner->plan->has_sprt ? runner->held_count : at + 1;
        } else if (journal_save(runner->journal, &held->round, &why)) {
            progress_add(runner->progress, runner->plan, &held->round);
            drop_round(runner, at);
        } else {
            fail(runner, &why);
        }
    }
}

static void on_done(void *context, const struct outcome *outcome)
{
    struct slot *slot = context;
    struct runner *runner = slot->runner;
    struct round *round = &slot->held->round;

    if (outcome->result == RESULT_NONE) {
        fail(runner, &outcome->why);
        return;
    }
    if (outcome->forfeited_by != NO_SEAT) {
        erase_progress();
        fprintf(stderr, "match %d: %s forfeits: it %s\n", round->numbers[slot->nth],
                runner->plan->entrants[round_entrant(round, slot->nth, outcome->forfeited_by)].name,
                outcome->why.text);
    }
    round->outcomes[slot->nth] = *outcome;
    round->files[slot->nth] = arena_match_files(slot->match);
    arena_match_free(slot->match);
    slot->match = NULL;
    save_finished_rounds(runner);
    if (is_finished(runner))
        event_base_loopbreak(runner->base);
    else
        fill_slots(runner);
}

/* A run that stops early keeps each match that was played, unless it is an SPRT's. */
static void save_half_rounds(struct runner *runner)
{
    for (int at = 0; at < runner->held_count && !runner->plan->has_sprt; at++) {
        const struct round *round = &runner->held[at]->round;
        if (round_is_over(runner->plan, round)) /* so it was the saving that failed */
            return;
        for (int match = 0; match < SEATS; match++)
            if (round_has_played(round, match) && journal_save(runner->journal, round, NULL))
                progress_add_match(runner->progress, round, match);
    }
}

static void run_matches(struct runner *runner)
{
    runner->base = allocated(event_base_new());

    struct stop_signals signals = stop_signals_watch(runner->base, NULL, NULL);
    fill_slots(runner);
    if (!runner->failed)
        event_base_dispatch(runner->base);
    erase_progress();
    for (int i = 0; i < JOBS_MAX; i++)
        arena_match_free(runner->slots[i].match);
    save_half_rounds(runner);
    while (runner->held_count > 0)
        drop_round(runner, 0);
    stop_signals_clear(&signals);
    loop_free(runner->base);
}

static void list_pairs(struct runner *runner)
{
    int count = runner->plan->entrant_count;

    runner->pairs = xcalloc(count * count, sizeof *runner->pairs);
    for (int first = 0; first < count; first++)
        for (int second = 0; second < count; second++)
            if (progress_may_pair(runner->progress, runner->plan, first, second))
                memcpy(runner->pairs[runner->pair_count++], (int[]){first, second},
                       sizeof *runner->pairs);
    runner->total = (int64_t)runner->pair_count * runner->plan->games;
}

bool runner_run(const struct plan *plan, struct journal *journal, struct progress *progress,
                struct why *why)
{
    static const char *const arguments[] = {
        "--listen=127.0.0.1:0", "--temporary", "--no-discovery", "--grace=2", "--max-wait=0", NULL};
    struct runner runner = {plan, journal, progress, why};
    struct rng unpredictable = secret_rng();

    if (!local_server_start(&runner.server, arguments, "", NULL, why))
        return false;
    runner.seed = plan->seed == BOT_UNSET ? rng_next(&unpredictable) : (uint64_t)plan->seed;
    list_pairs(&runner);
    if (!is_finished(&runner))
        run_matches(&runner);
    local_server_stop(&runner.server);
    free(runner.pairs);
    return !runner.failed &&
           (is_finished(&runner) || refuse(why, "interrupted after %d of %" PRId64 " matches",
                                           progress->matches, runner.total));
}
