#include "server/job.h"

#include "common/memory.h"
#include "common/os/descriptor.h"
#include "server/caps.h"
#include "server/growth.h"
#include "server/log.h"
#include "server/replay.h"

#include <event2/bufferevent.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { PLIES_PER_WRITE = 4 };

struct job {
    struct connection *asker;
    const char *name;
    job_listener *listen;
    json_t *about;
    pid_t child; /* 0 once it has exited, when its number may be another's */
    struct bufferevent *input, *output;

    /* The stream is written a little at a time, so that a long match never holds up the loop. */
    int64_t match_id;
    enum viewer viewer;
    int plies;
    struct referee *referee; /* at the last ply written */
    json_t *over;            /* until it is written; NULL for a live match */
};

static void close_input(struct job *job)
{
    if (job->input)
        bufferevent_free(job->input);
    job->input = NULL;
}

static void job_free(struct job *job)
{
    if (job->child > 0)
        kill(job->child, SIGKILL);
    close_input(job);
    if (job->output)
        bufferevent_free(job->output);
    free(job->referee);
    json_decref(job->over);
    json_decref(job->about);
    free(job);
}

void job_end(struct connection *asker)
{
    if (!asker->job)
        return;
    job_free(asker->job);
    asker->job = NULL;
    asker->server->job_count--;
}

static void fail(struct job *job, const char *cause)
{
    if (growth_admits_log(job->asker))
        server_log("a %s for %s failed: %s", job->name, job->asker->address, cause);
    connection_send(job->asker, json_pack("{ss ss ss}", "type", "job_failed", "job", job->name,
                                          "message", cause));
    job_end(job->asker);
}

/* Takes over the message. */
static void write_message(struct job *job, json_t *message)
{
    size_t length;
    char *line = message_line(allocated(message), &length);

    bufferevent_write(job->input, line, length);
    free(line);
    json_decref(message);
}

static void write_state(void *argument, const struct referee *referee, const struct ply *ply)
{
    struct job *job = argument;

    write_message(job, message_state(referee, ply, job->viewer));
}

static void on_input_taken(struct bufferevent *input, void *argument)
{
    struct job *job = argument;
    int from = job->referee->ply, left = job->plies - from;

    (void)input;
    if (left == 0 && job->over) {
        write_message(job, job->over);
        job->over = NULL;
    } else if (left == 0) {
        close_input(job);
    } else if (!replay_plies(job->asker->server->store, job->match_id, job->referee,
                             left < PLIES_PER_WRITE ? left : PLIES_PER_WRITE, write_state, job) ||
               job->referee->ply == from) {
        fail(job, "the server could not read the match");
    }
}

static void on_output(struct bufferevent *output, void *argument)
{
    struct job *job = argument;
    bool done = false;
    size_t length;
    char *text;

    while (!done &&
           (text = evbuffer_readln(bufferevent_get_input(output), &length, EVBUFFER_EOL_LF))) {
        json_auto_t *line = json_read_object(text, length, NULL);
        done = line && job->listen(job->asker, job->about, line);
        free(text);
    }
    if (done)
        job_end(job->asker);
}

static void on_output_ended(struct bufferevent *output, short what, void *argument)
{
    struct job *job = argument;

    (void)output;
    if (what & BEV_EVENT_EOF)
        job->child = 0;
    fail(job, what & BEV_EVENT_TIMEOUT ? "the computer player took too long"
                                       : "the computer player stopped before it had finished");
}

/* Takes over the descriptor. */
static struct bufferevent *watch_pipe(const struct job *job, int end)
{
    evutil_make_socket_nonblocking(end);
    return allocated(bufferevent_socket_new(job->asker->server->base, end, BEV_OPT_CLOSE_ON_FREE));
}

static bool spawn(struct job *job, const struct job_plan *plan, int input, struct why *why)
{
    int output = -1;

    job->child = bot_process_spawn(
        plan->arguments, (struct child_streams){input, CHILD_PIPE, CHILD_INHERIT, &output}, why);
    if (job->child < 0)
        return false;
    job->output = watch_pipe(job, output);
    bufferevent_setcb(job->output, on_output, NULL, on_output_ended, job);
    bufferevent_set_timeouts(job->output, (struct timeval[]){clock_interval(JOB_SILENCE_MS)}, NULL);
    bufferevent_enable(job->output, EV_READ);
    return true;
}

static bool spawn_with_stream(struct job *job, const struct job_plan *plan, struct why *why)
{
    const struct match_record *match = plan->match;
    int ends[2];

    if (!(job->referee = replay_begin(job->asker->server->store, match)))
        return refuse(why, "%s", store_error(job->asker->server->store));
    if (!pipe_open(ends, why))
        return false;
    job->match_id = match->id;
    job->over = match->status == MATCH_FINISHED ? record_over(match) : NULL;
    job->input = watch_pipe(job, ends[1]);
    bufferevent_setcb(job->input, NULL, on_input_taken, NULL, job);
    write_message(job, record_start(match));
    write_state(job, job->referee, &(struct ply){0});

    bool ok = spawn(job, plan, ends[0], why);
    close(ends[0]);
    return ok;
}

bool job_start(struct connection *asker, const struct job_plan *plan, struct why *why)
{
    struct job *job = xmalloc(sizeof *job);

    *job = (struct job){asker,
                        plan->name,
                        plan->listen,
                        json_incref(plan->about),
                        .viewer = plan->viewer,
                        .plies = plan->plies};
    if (!(plan->match ? spawn_with_stream(job, plan, why) : spawn(job, plan, CHILD_NULL, why))) {
        job_free(job);
        return false;
    }
    job_end(asker);
    asker->job = job;
    asker->server->job_count++;
    return true;
}

struct job_count jobs_count_others(const struct connection *asker)
{
    struct job_count count = {asker->server->job_count - (asker->job != NULL)};
    const struct connection *other;

    if (asker->peer && count.all > 0)
        TAILQ_FOREACH (other, &asker->server->connections, in_server)
            count.of_peer += other != asker && other->job && other->peer == asker->peer;
    return count;
}

int64_t job_match_id(const struct connection *asker)
{
    return asker->job ? asker->job->match_id : 0;
}
