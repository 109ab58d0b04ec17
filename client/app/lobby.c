#include "client/app/lobby.h"

#include "client/app/files/keys.h"
#include "client/app/notices.h"
#include "client/app/sign_in.h"
#include "client/app/wording.h"
#include "client/net/destination.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>

struct question {
    json_t *request;
    int id;
    bool sent;

    /* Both are optional. prepare() completes the request once the server's id is known, and may
     * refuse to send it. settle() sees the server's answer before the caller does, and may put
     * another request in its place by clearing `sent`. */
    bool (*prepare)(struct lobby *lobby, struct question *question, struct why *why);
    void (*settle)(struct lobby *lobby, struct question *question, const json_t *answer);
    bool key_is_new;
    struct sign_in sign_in;

    lobby_answer *answer;
    void *context;
    struct question *next;
};

struct lobby_internal {
    struct app *app;
    struct link *link;
    struct event *send_soon;
    struct question *questions; /* oldest first */
    int next_id;
    lobby_listener *listener;
    void *context;
    bool in_callback, closed; /* lobby_close() from a callback leaves the freeing for later */
};

static void free_question(struct question *question)
{
    json_decref(question->request);
    sign_in_clear(&question->sign_in);
    free(question);
}

static void destroy(struct lobby *lobby)
{
    struct lobby_internal *internal = lobby->internal;

    for (struct question *question; (question = internal->questions);) {
        internal->questions = question->next;
        free_question(question);
    }
    link_close(internal->link);
    event_free(internal->send_soon);
    free(internal);
    free(lobby);
}

static struct lobby *enter_callback(void *context)
{
    struct lobby *lobby = context;

    lobby->internal->in_callback = true;
    return lobby;
}

static void leave_callback(struct lobby *lobby)
{
    lobby->internal->in_callback = false;
    lobby->message = NULL;
    if (lobby->internal->closed)
        destroy(lobby);
}

static void tell(struct lobby *lobby, enum lobby_news news)
{
    if (lobby->internal->listener && !lobby->internal->closed)
        lobby->internal->listener(lobby->internal->context, news);
}

/* The pointer that leads to a question, or for NULL the one at the list's end. */
static struct question **pointer_to(struct lobby *lobby, const struct question *question)
{
    struct question **pointer = &lobby->internal->questions;

    while (*pointer && *pointer != question)
        pointer = &(*pointer)->next;
    return pointer;
}

static void finish(struct lobby *lobby, struct question *question, const json_t *answer,
                   const struct why *why)
{
    *pointer_to(lobby, question) = question->next;
    if (!lobby->internal->closed)
        question->answer(question->context, answer, why);
    free_question(question);
}

static struct question *first_question(const struct lobby *lobby, bool sent)
{
    struct question *question = lobby->internal->questions;

    while (question && question->sent != sent)
        question = question->next;
    return question;
}

static void on_send_soon(evutil_socket_t unused, short what, void *context)
{
    struct lobby *lobby = enter_callback(context);
    struct why why = lobby->error;

    (void)unused, (void)what;
    for (struct question *question; !lobby->internal->closed &&
                                    (lobby->status == LINK_UP || lobby->status == LINK_FAILED) &&
                                    (question = first_question(lobby, false));) {
        if (!question->request)
            why_set(&why, "that is not UTF-8 text");
        else if (lobby->status == LINK_UP)
            question->sent = !question->prepare || question->prepare(lobby, question, &why);
        if (question->sent)
            link_send(lobby->internal->link, json_incref(question->request));
        else
            finish(lobby, question, NULL, &why);
    }
    leave_callback(lobby);
}

static void take_answer(struct lobby *lobby, const json_t *message)
{
    bool accepted = !message_is(message, "error");
    struct question *question = lobby->internal->questions;
    struct why why;

    while (question && (!question->sent || question->id != json_int(message, "id", -1)))
        question = question->next;
    if (!question)
        return;
    if (question->settle)
        question->settle(lobby, question, message);
    wording_refusal(message, &why);
    if (question->sent)
        finish(lobby, question, accepted ? message : NULL, &why);
    else
        event_active(lobby->internal->send_soon, 0, 0);
}

static void on_message(void *context, json_t *message)
{
    static const char *const changes[] = {
        "lobby_changed", "my_matches_changed",  "tournament_changed", "available_changed",
        "challenged",    "challenge_withdrawn", "signed_out",         NULL};
    struct lobby *lobby = enter_callback(context);

    lobby->message = message;
    notices_receive(lobby->internal->app, message);
    if (message_is(message, "welcome")) {
        server_target_welcomed(&lobby->server, message);
        lobby->status = LINK_UP;
        event_active(lobby->internal->send_soon, 0, 0);
        tell(lobby, LOBBY_LINK);
    } else if (text_listed(json_text(message, "type"), changes)) {
        tell(lobby, LOBBY_CHANGED);
    } else if (lobby->status != LINK_UP) {
        lobby->wants_password = message_is_error(message, ERROR_UNAUTHORIZED);
    } else {
        take_answer(lobby, message);
    }
    leave_callback(lobby);
}

/* LINK_UP is told with the `welcome`, which brings the server's name. */
static void on_status(void *context, enum link_status status, const struct why *why)
{
    if (status == LINK_UP)
        return;

    struct lobby *lobby = enter_callback(context);
    lobby->status = status;
    lobby->error = *why;
    for (struct question *question; (question = first_question(lobby, true));)
        finish(lobby, question, NULL, why);
    event_active(lobby->internal->send_soon, 0, 0);
    tell(lobby, LOBBY_LINK);
    leave_callback(lobby);
}

struct lobby *lobby_open(struct app *app, const struct server_target *server,
                         lobby_listener *listener, void *context, struct why *why)
{
    return lobby_open_as(app, server, app->preferences.name, listener, context, why);
}

struct lobby *lobby_open_as(struct app *app, const struct server_target *server, const char *name,
                            lobby_listener *listener, void *context, struct why *why)
{
    struct lobby *lobby = xmalloc(sizeof *lobby);
    struct lobby_internal *internal = xmalloc(sizeof *internal);
    const struct link_handlers handlers = {on_message, on_status, lobby};

    *lobby = (struct lobby){.server = *server, .internal = internal};
    *internal = (struct lobby_internal){app, .listener = listener, .context = context};
    internal->send_soon = allocated(evtimer_new(app->base, on_send_soon, lobby));
    internal->link = app_connect(app, server, name, handlers, why);
    if (internal->link)
        return lobby;
    destroy(lobby);
    return NULL;
}

void lobby_close(struct lobby *lobby)
{
    if (!lobby)
        return;
    lobby->internal->closed = true;
    if (!lobby->internal->in_callback)
        destroy(lobby);
}

static struct question *ask(struct lobby *lobby, json_t *request, lobby_answer *answer,
                            void *context)
{
    struct question *question = xmalloc(sizeof *question);

    *question = (struct question){
        .request = request, .id = lobby->internal->next_id++, .answer = answer, .context = context};
    json_object_set_new(request, "id", json_integer(question->id));
    *pointer_to(lobby, NULL) = question;
    event_active(lobby->internal->send_soon, 0, 0);
    return question;
}

void lobby_ask(struct lobby *lobby, json_t *request, lobby_answer *answer, void *context)
{
    ask(lobby, request, answer, context);
}

static struct question *ask_about(struct lobby *lobby, enum request_type type, const char *name,
                                  lobby_answer *answer, void *context)
{
    return ask(lobby, player_request_write(type, (struct player_request){name}), answer, context);
}

/* NULL if there is none. The caller owns it. */
static json_t *first_key(struct lobby *lobby, const char *name, struct why *why)
{
    json_auto_t *keys = keys_of(&lobby->server, name, why);

    return json_incref(json_array_get(keys, 0));
}

/* A new key is on the disk before the server hears of it, so that a crash cannot lose it. A name
 * that is added again keeps its key, which other devices may have too. */
static bool attach_new_key(struct lobby *lobby, struct question *question, struct why *why)
{
    const char *name = json_text(question->request, "name");
    const struct secret fresh = secret_new();

    question->key_is_new =
        !message_is(question->request, "add_player") || !keys_are_confirmed(&lobby->server, name);
    json_object_set_new(question->request, "key",
                        question->key_is_new ? json_string(fresh.text)
                                             : first_key(lobby, name, NULL));
    return !question->key_is_new || keys_mark(&lobby->server, name, fresh.text, KEY_SPARE, why);
}

/* Without a clear answer, a new key stays a spare. */
static void settle_new_key(struct lobby *lobby, struct question *question, const json_t *answer)
{
    if (question->key_is_new && !message_is_error(answer, ERROR_STORAGE_FAILED))
        keys_mark(&lobby->server, json_text(question->request, "name"),
                  json_text(question->request, "key"),
                  message_is(answer, "error") ? KEY_NEVER_ACCEPTED : KEY_CONFIRMED, NULL);
}

static void with_new_key(struct question *question)
{
    question->prepare = attach_new_key;
    question->settle = settle_new_key;
}

void lobby_add_player(struct lobby *lobby, const char *name, lobby_answer *answer, void *context)
{
    with_new_key(ask_about(lobby, REQUEST_ADD_PLAYER, name, answer, context));
}

void lobby_redeem_code(struct lobby *lobby, const char *name, const char *code,
                       lobby_answer *answer, void *context)
{
    char exact[MATCH_CODE_SIZE];

    code = destination_parse_code(code, exact, NULL) ? exact : code;
    with_new_key(
        ask(lobby,
            player_request_write(REQUEST_REDEEM_CODE, (struct player_request){name, .code = code}),
            answer, context));
}

static bool attach_host_key(struct lobby *lobby, struct question *question, struct why *why)
{
    if (!*lobby->server.host_key)
        return refuse(why, "only the server's host can do that");
    json_object_set_new(question->request, "host_key", json_string(lobby->server.host_key));
    return true;
}

void lobby_ask_as_host(struct lobby *lobby, json_t *request, lobby_answer *answer, void *context)
{
    ask(lobby, request, answer, context)->prepare = attach_host_key;
}

void lobby_issue_code(struct lobby *lobby, const char *name, lobby_answer *answer, void *context)
{
    ask_about(lobby, REQUEST_ISSUE_CODE, name, answer, context)->prepare = attach_host_key;
}

/* Leaves the reason as it is, unless the file of keys cannot be read. */
static bool attach_own_key(struct lobby *lobby, struct question *question, struct why *why)
{
    const char *name = json_text(question->request, "name");
    json_auto_t *first = question->sign_in.untried
                             ? json_object()
                             : sign_in_begin(&question->sign_in, &lobby->server, name, why);

    return json_object_update_missing(question->request, first) == 0;
}

static bool attach_first_key(struct lobby *lobby, struct question *question, struct why *why)
{
    why_set(why, "this computer has no key for %s", json_text(question->request, "name"));
    return attach_own_key(lobby, question, why);
}

static void try_next_key(struct lobby *lobby, struct question *question, const json_t *answer)
{
    json_auto_t *next = sign_in_continue(&question->sign_in, answer);

    (void)lobby;
    question->sent = json_object_set(question->request, "key", json_object_get(next, "key")) != 0;
}

void lobby_sign_in(struct lobby *lobby, const char *name, lobby_answer *answer, void *context)
{
    struct question *question = ask_about(lobby, REQUEST_SIGN_IN, name, answer, context);

    question->prepare = attach_first_key;
    question->settle = try_next_key;
}

static bool attach_any_key(struct lobby *lobby, struct question *question, struct why *why)
{
    why_set(why,
            "only a name's owner or the host can delete it, and this computer has neither's key");
    return attach_host_key(lobby, question, NULL) || attach_own_key(lobby, question, why);
}

static void forget_key_if_accepted(struct lobby *lobby, struct question *question,
                                   const json_t *answer)
{
    if (message_is(answer, "error"))
        try_next_key(lobby, question, answer);
    else
        keys_forget(&lobby->server, json_text(question->request, "name"), NULL);
}

void lobby_delete_player(struct lobby *lobby, const char *name, lobby_answer *answer, void *context)
{
    struct question *question = ask_about(lobby, REQUEST_DELETE_PLAYER, name, answer, context);

    question->prepare = attach_any_key;
    question->settle = forget_key_if_accepted;
}

/* If the sign-in fails, the list only lacks the player's private matches. */
static bool sign_in_first(struct lobby *lobby, struct question *question, struct why *why)
{
    const char *name = json_text(question->request, "player");

    link_send(lobby->internal->link, sign_in_begin(&question->sign_in, &lobby->server, name, why));
    return true;
}

void lobby_list_matches(struct lobby *lobby, struct list_matches_request list, lobby_answer *answer,
                        void *context)
{
    ask(lobby, list_matches_request_write(list), answer, context)->prepare =
        list.player ? sign_in_first : NULL;
}
