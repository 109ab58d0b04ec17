#include "client/net/resend.h"

#include "common/json.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/text.h"
#include "proto/message.h"

#include <stdlib.h>

enum { RESEND_MS = 1000 };

struct resender {
    resend_writer *write;
    void *context;
    json_t *unanswered; /* by id */
    json_t *postponed;  /* those of them that met a busy server */
    struct event *timer;
};

static struct phrase id_of(const json_t *message)
{
    const json_t *id = json_object_get(message, "id");

    return json_is_integer(id) ? text_format("%d", json_int(message, "id", 0))
                               : text_format("%s", json_text(message, "id"));
}

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct resender *resender = argument;
    const char *id;
    json_t *request;

    (void)unused, (void)what;
    json_object_foreach (resender->postponed, id, request)
        resender->write(resender->context, request);
    json_object_clear(resender->postponed);
}

struct resender *resender_new(struct event_base *base, resend_writer *write, void *context)
{
    struct resender *resender = xmalloc(sizeof *resender);

    *resender = (struct resender){write, context, json_object(), json_object(),
                                  allocated(evtimer_new(base, on_timer, resender))};
    return resender;
}

void resender_free(struct resender *resender)
{
    event_free(resender->timer);
    json_decref(resender->unanswered);
    json_decref(resender->postponed);
    free(resender);
}

void resender_send(struct resender *resender, json_t *request, const char *id)
{
    json_t *copy = json_copy(request);

    if (!json_object_get(copy, "id"))
        json_object_set_new(copy, "id", json_string(id));
    resender->write(resender->context, copy);
    json_object_del(resender->postponed, id_of(copy).text);
    json_object_set_new(resender->unanswered, id_of(copy).text, copy);
}

bool resender_settle(struct resender *resender, const json_t *message)
{
    const struct phrase id = id_of(message);
    json_t *request = json_object_get(resender->unanswered, id.text);

    if (!request || !message_says_retry(message))
        return json_object_del(resender->unanswered, id.text) == 0;
    json_object_set(resender->postponed, id.text, request);
    event_add_ms(resender->timer, RESEND_MS);
    return false;
}

static void drop_moves(json_t *requests)
{
    const char *id;
    json_t *request;
    void *next;

    json_object_foreach_safe (requests, next, id, request)
        if (message_is(request, "act") || message_is(request, "resign"))
            json_object_del(requests, id);
}

void resender_drop_moves(struct resender *resender)
{
    drop_moves(resender->unanswered);
    drop_moves(resender->postponed);
}

void resender_clear(struct resender *resender)
{
    json_object_clear(resender->unanswered);
    json_object_clear(resender->postponed);
    event_del(resender->timer);
}
