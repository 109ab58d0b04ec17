#include "client/app/lobby.h"

#include "client/app/files/keys.h"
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
     * refuse to send it. settle() sees the server's answer before the caller does. */
    bool (*prepare)(struct lobby *lobby, struct question *question, struct why *why);
    void (*settle)(struct lobby *lobby, const struct question *question, bool accepted);
    struct player_key old_key;

    lobby_answer *answer;
    void *context;
    struct question *next;
};

struct lobby_internal {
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
        question->settle(lobby, question, accepted);
    wording_refusal(message, &why);
    finish(lobby, question, accepted ? message : NULL, &why);
}

static void on_message(void *context, json_t *message)
{
    struct lobby *lobby = enter_callback(context);

    if (message_is(message, "welcome")) {
        server_target_welcomed(&lobby->server, message);
        lobby->status = LINK_UP;
        event_active(lobby->internal->send_soon, 0, 0);
        tell(lobby, LOBBY_LINK);
    } else if (message_is(message, "lobby_changed")) {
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
    struct lobby *lobby = xmalloc(sizeof *lobby);
    struct lobby_internal *internal = xmalloc(sizeof *internal);
    const struct link_handlers handlers = {on_message, on_status, lobby};

    *lobby = (struct lobby){.server = *server, .internal = internal};
    *internal = (struct lobby_internal){.listener = listener, .context = context};
    internal->send_soon = allocated(evtimer_new(app->base, on_send_soon, lobby));
    internal->link = app_connect(app, server, app->preferences.name, handlers, why);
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

/* The key is on the disk before the server hears of it, so that a crash cannot lose it. Adding a
 * name again uses the key that it has, which must outlive the refusal. */
static bool attach_new_key(struct lobby *lobby, struct question *question, struct why *why)
{
    const char *name = json_text(question->request, "name");
    const struct secret fresh = secret_new();

    if (!keys_find(&lobby->server, name, &question->old_key, why))
        return false;
    bool reuse = *question->old_key.text && message_is(question->request, "add_player");
    const char *key = reuse ? question->old_key.text : fresh.text;
    json_object_set_new(question->request, "key", json_string(key));
    return reuse || keys_keep(&lobby->server, name, key, why);
}

static void restore_key_if_refused(struct lobby *lobby, const struct question *question,
                                   bool accepted)
{
    const char *name = json_text(question->request, "name");

    if (accepted || json_is(question->request, "key", question->old_key.text))
        return;
    if (*question->old_key.text)
        keys_keep(&lobby->server, name, question->old_key.text, NULL);
    else
        keys_forget(&lobby->server, name, NULL);
}

static void with_new_key(struct question *question)
{
    question->prepare = attach_new_key;
    question->settle = restore_key_if_refused;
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

static bool attach_any_key(struct lobby *lobby, struct question *question, struct why *why)
{
    struct player_key key;

    if (attach_host_key(lobby, question, why))
        return true;
    if (!keys_find(&lobby->server, json_text(question->request, "name"), &key, why))
        return false;
    json_object_set_new(question->request, "key", json_string(key.text));
    return *key.text || refuse(why, "only a name's owner or the host can delete it, and this "
                                    "computer has neither's key");
}

static void forget_key_if_accepted(struct lobby *lobby, const struct question *question,
                                   bool accepted)
{
    if (accepted)
        keys_forget(&lobby->server, json_text(question->request, "name"), NULL);
}

void lobby_delete_player(struct lobby *lobby, const char *name, lobby_answer *answer, void *context)
{
    struct question *question = ask_about(lobby, REQUEST_DELETE_PLAYER, name, answer, context);

    question->prepare = attach_any_key;
    question->settle = forget_key_if_accepted;
}

void lobby_issue_code(struct lobby *lobby, const char *name, lobby_answer *answer, void *context)
{
    ask_about(lobby, REQUEST_ISSUE_CODE, name, answer, context)->prepare = attach_host_key;
}

/* If the sign-in fails, the list only lacks the player's private matches. */
static bool sign_in_first(struct lobby *lobby, struct question *question, struct why *why)
{
    const char *name = json_text(question->request, "player");
    struct player_key key;

    if (keys_find(&lobby->server, name, &key, why) && *key.text)
        link_send(lobby->internal->link,
                  player_request_write(REQUEST_SIGN_IN, (struct player_request){name, key.text}));
    return true;
}

void lobby_list_matches(struct lobby *lobby, struct list_matches_request list, lobby_answer *answer,
                        void *context)
{
    ask(lobby, list_matches_request_write(list), answer, context)->prepare =
        list.player ? sign_in_first : NULL;
}
