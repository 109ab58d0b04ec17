#include "client/bot/entrant/stand_in.h"

#include "client/bot/entrant/channel.h"
#include "client/bot/entrant/conduct.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/secret.h"
#include "common/version.h"
#include "proto/request.h"

#include <stdlib.h>

struct stand_in {
    struct stand_in_options options;
    struct channel *channel;
    struct program *program;
    struct event *deadline, *stop;
    struct why fault; /* empty unless it is stopping for one */

    bool has_joined, is_seated; /* ever; on this connection */
    int told;                   /* states, on this connection */
    int asked_ply;              /* whose `legal` is unanswered, or ANY_PLY */
    int illegal_moves;
    json_t *move_id;
    int64_t updated_at;
};

static void stop_for(struct stand_in *stand_in, const char *fault)
{
    if (!*stand_in->fault.text)
        why_set(&stand_in->fault, "%s", fault);
    event_active(stand_in->stop, EV_TIMEOUT, 0);
}

static void on_ended(void *stand_in, const char *how)
{
    stop_for(stand_in, how);
}

static void on_overflowed(void *stand_in)
{
    stop_for(stand_in, FAULT_OVERFLOW);
}

static void on_deadline(evutil_socket_t unused, short what, void *context)
{
    struct stand_in *stand_in = context;

    (void)unused, (void)what;
    stop_for(stand_in, stand_in->has_joined
                           ? text_format(FAULT_SLOW, stand_in->options.move_ms).text
                           : FAULT_LATE);
}

static void on_stop(evutil_socket_t unused, short what, void *context)
{
    struct stand_in *stand_in = context;
    const struct why fault = stand_in->fault;

    (void)unused, (void)what;
    stand_in->options.stopped(stand_in->options.context,
                              stand_in->options.stream->over ? NULL : fault.text,
                              program_last_words(stand_in->program).text);
}

void stand_in_tell(struct stand_in *stand_in, const json_t *message)
{
    size_t length;
    char *line = message_line(message, &length);

    if (!channel_send(stand_in->channel, (struct line){line, length - 1}))
        on_overflowed(stand_in);
    free(line);
}

/* Takes over the message, and gives it that id or none. */
static void answer(struct stand_in *stand_in, json_t *message, json_t *id)
{
    json_object_del(message, "id");
    if (id)
        json_object_set(message, "id", id);
    stand_in_tell(stand_in, message);
    json_decref(message);
}

static void set_asked_ply(struct stand_in *stand_in, int ply)
{
    if (stand_in->asked_ply == ply) /* coming back does not restart the time for a move */
        return;
    stand_in->asked_ply = ply;
    if (ply == ANY_PLY)
        event_del(stand_in->deadline);
    else
        event_add_ms(stand_in->deadline, stand_in->options.move_ms);
}

/* Its time runs even while it is between two connections. */
static void ask_if_due(struct stand_in *stand_in)
{
    const struct transcript *stream = stand_in->options.stream;
    bool is_due = !stream->over && json_object_get(stream->newest, "legal");

    if (stand_in->has_joined)
        set_asked_ply(stand_in, is_due ? stream->state_count - 1 : ANY_PLY);
}

/* A program that joins late is told the times as they are now. */
static void run_down(json_t *ms, int64_t elapsed)
{
    if (json_is_integer(ms))
        json_integer_set(ms,
                         json_integer_value(ms) > elapsed ? json_integer_value(ms) - elapsed : 0);
}

static void tell_newest(struct stand_in *stand_in)
{
    json_t *state = json_deep_copy(stand_in->options.stream->newest);
    int64_t elapsed = clock_ms() - stand_in->updated_at;

    run_down(json_object_get(state, "ms_left"), elapsed);
    run_down(json_array_get(json_object_get(state, "clocks"), message_seat_of(state, "turn")),
             elapsed);
    answer(stand_in, state, stand_in->move_id);
    json_replace(&stand_in->move_id, NULL);
}

static void tell_stream(struct stand_in *stand_in)
{
    const struct transcript *stream = stand_in->options.stream;

    for (; stand_in->told < stream->state_count; stand_in->told++) {
        if (stand_in->told < stream->state_count - 1 || stream->over)
            answer(stand_in, transcript_state(stream, stand_in->told), NULL);
        else
            tell_newest(stand_in);
    }
    if (stream->over)
        answer(stand_in, json_copy(stream->over), NULL);
}

void stand_in_update(struct stand_in *stand_in)
{
    stand_in->updated_at = clock_ms();
    ask_if_due(stand_in);
    if (stand_in->is_seated)
        tell_stream(stand_in);
    if (stand_in->options.stream->over)
        event_add_ms(stand_in->stop, TIME_TO_EXIT_MS);
}

void stand_in_refuse_move(struct stand_in *stand_in, json_t *error)
{
    answer(stand_in, json_copy(error), stand_in->move_id);
    if (++stand_in->illegal_moves == ILLEGAL_MOVES_MAX)
        stop_for(stand_in,
                 text_format(FAULT_ILLEGAL, ILLEGAL_MOVES_MAX, message_cause(error)).text);
    ask_if_due(stand_in);
}

static json_t *welcome(const struct stand_in *stand_in)
{
    return json_pack("{ss si ss ss s[s] ss ss sb}", "type", "welcome", "protocol", PROTOCOL_VERSION,
                     "server", "highwave " HIGHWAVE_VERSION, "name",
                     stand_in->options.entrant->name, "games", stand_in->options.stream->game->name,
                     "server_id", "stand-in", "server_name", "highwave-bot", "temporary", true);
}

/* The token opens nothing. */
static void seat(struct stand_in *stand_in, json_t *id)
{
    const struct transcript *stream = stand_in->options.stream;

    answer(stand_in,
           json_pack("{ss ss ss si ss sO}", "type", "seated", "match",
                     json_text(stream->start, "match"), "game", stream->game->name, "seat",
                     stand_in->options.seat, "token", secret_new().text, "settings",
                     stream->settings),
           id);
    answer(stand_in, json_copy(stream->start), NULL);
    if (!stand_in->has_joined)
        event_del(stand_in->deadline);
    stand_in->has_joined = stand_in->is_seated = true;
    stand_in->told = 0;
    ask_if_due(stand_in);
    json_replace(&stand_in->move_id, NULL);
    tell_stream(stand_in);
}

/* Gives the refusal, or NULL. */
static json_t *take_move(struct stand_in *stand_in, const json_t *request)
{
    const char *action;
    char cut[1024]; /* so that the request which passes it on is never too large */
    struct why why;
    int ply;

    if (!act_request_read(request, &action, &ply, &why))
        return message_error(ERROR_BAD_REQUEST, why.text);
    if (ply != ANY_PLY && ply != stand_in->told - 1)
        return message_error(ERROR_STALE_PLY, "that does not answer the newest ply");
    if (stand_in->asked_ply == ANY_PLY)
        return message_error(ERROR_NOT_YOUR_TURN, "it is the other seat's turn");
    set_asked_ply(stand_in, ANY_PLY);
    json_replace(&stand_in->move_id, json_incref(json_object_get(request, "id")));
    stand_in->options.move(stand_in->options.context, text_clean(cut, sizeof cut, action));
    return NULL;
}

static json_t *answer_query(const struct transcript *stream, const json_t *request)
{
    struct why why;
    int ply = stream->state_count - 1;
    const json_t *question = json_object_get(request, "question");
    json_t *found = transcript_query(stream, ply, question, &why);
    bool is_preview = json_is_string(json_object_get(question, "action"));

    if (found)
        return json_pack("{ss si so}", "type", "answer", "ply", ply, "answer", found);
    return message_error(is_preview ? ERROR_ILLEGAL_ACTION : ERROR_BAD_REQUEST, why.text);
}

/* Gives the answer, or NULL if that is given in another way. */
static json_t *take_request(struct stand_in *stand_in, json_t *request)
{
    static const char *const passed_on[] = {"resign", "offer_draw", "answer_draw", "withdraw_draw",
                                            "claim",  "chat",       NULL};

    if (message_is(request, "hello"))
        return welcome(stand_in);
    if (message_is(request, "ping"))
        return message_new("pong");
    if (!stand_in->is_seated && (message_is(request, "join") || message_is(request, "resume")))
        seat(stand_in, json_object_get(request, "id"));
    else if (stand_in->is_seated && message_is(request, "act"))
        return take_move(stand_in, request);
    else if (stand_in->is_seated && message_is(request, "query"))
        return answer_query(stand_in->options.stream, request);
    else if (stand_in->is_seated && text_listed(json_text(request, "type"), passed_on))
        stand_in->options.request(stand_in->options.context, request);
    else
        return message_out_of_place("here you can only join the match of --match, and play it");
    return NULL;
}

static void on_line(void *stand_in, struct line line)
{
    struct why why;
    json_auto_t *request = json_read_object(line.bytes, line.length, &why);
    json_t *reply =
        request ? take_request(stand_in, request) : message_error(ERROR_BAD_JSON, why.text);

    if (reply)
        answer(stand_in, reply, json_object_get(request, "id"));
}

static void on_opened(void *stand_in)
{
    ((struct stand_in *)stand_in)->is_seated = false;
}

struct stand_in *stand_in_start(struct event_base *base, const struct stand_in_options *options,
                                struct why *why)
{
    struct stand_in *stand_in = xmalloc(sizeof *stand_in);

    *stand_in =
        (struct stand_in){*options, .deadline = allocated(evtimer_new(base, on_deadline, stand_in)),
                          .stop = allocated(evtimer_new(base, on_stop, stand_in)),
                          .asked_ply = ANY_PLY, .updated_at = clock_ms()};
    stand_in->channel = channel_listen(
        base, (struct channel_handlers){on_opened, on_line, on_overflowed, stand_in}, why);
    if (stand_in->channel)
        stand_in->program = program_start(
            base,
            &(struct program_options){options->entrant, channel_address(stand_in->channel),
                                      json_text(options->stream->start, "match"), options->output,
                                      on_ended, stand_in},
            why);
    if (!stand_in->program) {
        stand_in_free(stand_in);
        return NULL;
    }
    event_add_ms(stand_in->deadline, START_UP_MS + options->move_ms);
    return stand_in;
}

void stand_in_free(struct stand_in *stand_in)
{
    if (!stand_in)
        return;
    program_free(stand_in->program);
    channel_free(stand_in->channel);
    event_free(stand_in->deadline);
    event_free(stand_in->stop);
    json_decref(stand_in->move_id);
    free(stand_in);
}
