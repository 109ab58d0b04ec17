#include "client/bot/resident/sitting.h"

#include "client/bot/bot_client.h"
#include "client/bot/entrant/stand_in.h"
#include "client/net/match_state.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/secret.h"

#include <stdlib.h>

enum { RESTARTS_MAX = 3, ASK_AGAIN_MS = 1000 };

/* The program's own requests keep their ids, so these are ones that it will not have chosen. */
static const char SIGN_IN_ID[] = "serve: sign in", SEAT_ID[] = "serve: seat",
                  MOVE_ID[] = "serve: move", OTHER_ID[] = "serve: other";

struct sitting {
    struct event_base *base;
    const struct resident_options *resident;
    sitting_ended *ended;
    void *context;

    struct link *link;
    json_t *sign_in;      /* NULL for a guest */
    json_t *seat_request; /* until it is answered */
    struct event *ask_again;
    char code[MATCH_CODE_SIZE];
    json_t *token;
    struct match_state state;

    struct stand_in *stand_in; /* NULL while no program runs */
    json_t *pending;           /* a move or a resignation, until the stream shows that it arrived */
    int failures;              /* since its last move */
};

#define report(sitting, ...) \
    fprintf(stderr, "%s: %s\n", (sitting)->code, text_format(__VA_ARGS__).text)

/* Takes over the request. */
static void send_as(struct sitting *sitting, json_t *request, const char *id)
{
    json_object_set_new(request, "id", json_string(id));
    link_send(sitting->link, request);
}

/* Takes over the request. A resignation stands, whatever the program does next. */
static void send_until_seen(struct sitting *sitting, json_t *request)
{
    if (message_is(sitting->pending, "resign")) {
        json_decref(request);
        return;
    }
    json_replace(&sitting->pending, json_incref(request));
    send_as(sitting, request, message_is(request, "act") ? MOVE_ID : OTHER_ID);
}

static void on_move(void *context, const char *action)
{
    struct sitting *sitting = context;

    send_until_seen(sitting, act_request_write(action, sitting->state.ply));
}

static void on_request(void *context, json_t *request)
{
    struct sitting *sitting = context;

    if (message_is(request, "resign"))
        send_until_seen(sitting, request_new(REQUEST_RESIGN));
    else
        link_send(sitting->link, json_incref(request));
}

static void stop_program(struct sitting *sitting)
{
    stand_in_free(sitting->stand_in);
    sitting->stand_in = NULL;
}

static void report_failure(struct sitting *sitting, const char *fault, const char *last_words)
{
    const char *next = sitting->failures > RESTARTS_MAX ? "It resigns" : "Starting it again";
    bool tells_all = sitting->resident->chats_errors;
    char chat[CHAT_POINTS_MAX + 1];

    report(sitting, "%s %s. %s.", sitting->resident->entrant.name, fault, next);
    if (!tells_all && sitting->failures <= RESTARTS_MAX)
        return;
    text_clean(chat, sizeof chat,
               tells_all ? text_format("My program %s%s%s. %s.", fault, *last_words ? ": " : "",
                                       last_words, next)
                               .text
                         : "My program keeps failing, so I resign.");
    send_as(sitting, chat_request_write(chat, NULL, NULL), OTHER_ID);
}

static void start_program(struct sitting *sitting);

static void on_stopped(void *context, const char *fault, const char *last_words)
{
    struct sitting *sitting = context;

    stop_program(sitting);
    if (!fault || message_is(sitting->pending, "resign"))
        return;
    sitting->failures++;
    report_failure(sitting, fault, last_words);
    if (sitting->failures > RESTARTS_MAX)
        send_until_seen(sitting, request_new(REQUEST_RESIGN));
    else
        start_program(sitting);
}

static void start_program(struct sitting *sitting)
{
    const struct stand_in_options options = {&sitting->resident->entrant,
                                             &sitting->state.stream,
                                             sitting->state.seat,
                                             sitting->resident->move_ms,
                                             PROGRAM_COPIES_ERRORS,
                                             on_move,
                                             on_request,
                                             on_stopped,
                                             sitting};
    struct why why;

    if ((sitting->stand_in = stand_in_start(sitting->base, &options, &why)))
        return;
    report(sitting, "%s, so it resigns.", why.text);
    send_until_seen(sitting, request_new(REQUEST_RESIGN));
}

static void follow_stream(struct sitting *sitting, const json_t *message, unsigned changes)
{
    const struct match_state *state = &sitting->state;
    bool resigns = message_is(sitting->pending, "resign");

    if (changes & CHANGE_REWOUND) /* the server was restored from a backup */
        stop_program(sitting);
    if (changes & CHANGE_MOVED && json_is(message, "id", MOVE_ID))
        sitting->failures = 0;
    if (changes & (CHANGE_MOVED | CHANGE_REWOUND) && !resigns)
        json_replace(&sitting->pending, NULL);
    /* The link pings after it has resumed. */
    if (sitting->pending && state->phase == PHASE_PLAYING && message_is(message, "pong"))
        link_send(sitting->link, json_incref(sitting->pending));
    if (sitting->stand_in && changes & (CHANGE_MOVED | CHANGE_ENDED))
        stand_in_update(sitting->stand_in);
    else if (!sitting->stand_in && state->phase == PHASE_PLAYING && !resigns)
        start_program(sitting);
    if (changes & CHANGE_ENDED)
        bot_print_result(&state->stream, state->seat);
}

static void pass_on(struct sitting *sitting, json_t *message)
{
    static const char *const types[] = {
        "error",        "chat",          "presence",       "stall_warning",
        "draw_offered", "draw_declined", "draw_withdrawn", NULL};

    if (!json_is(message, "id", MOVE_ID)) {
        if (!json_is(message, "id", OTHER_ID) && text_listed(json_text(message, "type"), types))
            stand_in_tell(sitting->stand_in, message);
    } else if (message_is_error(message, ERROR_ILLEGAL_ACTION)) {
        if (message_is(sitting->pending, "act"))
            json_replace(&sitting->pending, NULL);
        stand_in_refuse_move(sitting->stand_in, message);
    }
}

static void ask_for_seat(struct sitting *sitting)
{
    if (sitting->seat_request)
        send_as(sitting, json_incref(sitting->seat_request), SEAT_ID);
}

static void on_ask_again(evutil_socket_t unused, short what, void *sitting)
{
    (void)unused, (void)what;
    ask_for_seat(sitting);
}

static void want_seat(struct sitting *sitting, enum request_type type, const char *token)
{
    const struct secret once = secret_new();

    json_replace(&sitting->seat_request,
                 enter_request_write(type, (struct enter_request){
                                               sitting->code, token,
                                               .once = type == REQUEST_RESUME ? NULL : once.text}));
}

static void take_seat(struct sitting *sitting, const json_t *seated)
{
    event_del(sitting->ask_again);
    json_replace(&sitting->seat_request, NULL);
    json_replace(&sitting->pending, NULL);
    json_replace(&sitting->token, json_incref(json_object_get(seated, "token")));
    text_clean(sitting->code, sizeof sitting->code, json_text(seated, "match"));
    sitting->failures = 0;
    stop_program(sitting);
}

/* The link forgets a match that is gone, or that it could not resume. */
static bool has_lost_seat(const struct sitting *sitting)
{
    return sitting->state.phase == PHASE_PLAYING && !link_match(sitting->link);
}

/* False ends the sitting. */
static bool follow_seating(struct sitting *sitting, const json_t *message, struct why *why)
{
    bool is_seating = json_is(message, "id", SEAT_ID),
         is_sign_in = json_is(message, "id", SIGN_IN_ID);

    if (message_is(message, "welcome")) {
        if (sitting->sign_in)
            send_as(sitting, json_incref(sitting->sign_in), SIGN_IN_ID);
        else
            ask_for_seat(sitting);
    } else if (message_says_retry(message)) {
        if (is_seating && !message_is(sitting->seat_request, "resume")) /* which the link repeats */
            event_add_ms(sitting->ask_again, ASK_AGAIN_MS);
    } else if (is_sign_in) {
        ask_for_seat(sitting);
    } else if (is_seating && message_is(message, "seated")) {
        take_seat(sitting, message);
    } else if (message_is(message, "error") &&
               (sitting->seat_request ? is_seating : !is_seating && has_lost_seat(sitting))) {
        return refuse(why, "%s", message_cause(message));
    }
    return true;
}

static void on_message(void *context, json_t *message)
{
    struct sitting *sitting = context;
    struct why why;

    if (!follow_seating(sitting, message, &why)) {
        sitting->ended(sitting->context, sitting, &why);
        return;
    }
    unsigned changes = match_state_apply(&sitting->state, message, clock_ms(), &why);
    if (changes & CHANGE_BROKEN) {
        why_prefix(&why, "the server's stream makes no sense: ");
        sitting->ended(sitting->context, sitting, &why);
        return;
    }
    follow_stream(sitting, message, changes);
    if (sitting->stand_in)
        pass_on(sitting, message);
    if (changes & CHANGE_REMATCH_OFFERED && !sitting->seat_request) {
        want_seat(sitting, REQUEST_REMATCH, json_string_value(sitting->token));
        ask_for_seat(sitting);
    }
}

static void on_status(void *context, enum link_status status, const struct why *why)
{
    struct sitting *sitting = context;

    if (status == LINK_FAILED || (status == LINK_DOWN && sitting_is_idle(sitting)))
        sitting->ended(sitting->context, sitting, sitting_is_idle(sitting) ? NULL : why);
}

struct sitting *sitting_open(struct event_base *base, const struct sitting_options *options,
                             struct why *why)
{
    const struct resident_options *resident = options->resident;
    struct sitting *sitting = xmalloc(sizeof *sitting);
    struct link_options link = resident->link;

    link.server_id = options->server_id;
    *sitting = (struct sitting){base,
                                resident,
                                options->ended,
                                options->context,
                                .ask_again = allocated(evtimer_new(base, on_ask_again, sitting)),
                                .state = MATCH_STATE_NONE};
    text_clean(sitting->code, sizeof sitting->code, options->code);
    want_seat(sitting, options->token ? REQUEST_RESUME : REQUEST_JOIN, options->token);
    if (options->key)
        sitting->sign_in = player_request_write(
            REQUEST_SIGN_IN, (struct player_request){resident->entrant.name, options->key});
    sitting->link =
        link_open(base, &link, (struct link_handlers){on_message, on_status, sitting}, why);
    if (sitting->link)
        return sitting;
    sitting_free(sitting);
    return NULL;
}

void sitting_free(struct sitting *sitting)
{
    if (!sitting)
        return;
    stop_program(sitting);
    link_close(sitting->link);
    event_free(sitting->ask_again);
    match_state_clear(&sitting->state);
    json_decref(sitting->sign_in);
    json_decref(sitting->seat_request);
    json_decref(sitting->token);
    json_decref(sitting->pending);
    free(sitting);
}

const char *sitting_code(const struct sitting *sitting)
{
    return sitting->code;
}

bool sitting_is_idle(const struct sitting *sitting)
{
    return sitting->state.phase != PHASE_PLAYING && !sitting->seat_request;
}
