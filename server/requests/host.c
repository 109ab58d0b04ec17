/* The host's key and link, and the acts that concern no one person. */
#include "server/requests/host.h"

#include "common/text.h"
#include "server/change.h"
#include "server/host_key.h"
#include "server/log.h"
#include "server/match_change.h"
#include "server/open_match.h"

#include <stdarg.h>

/* A key is too long to guess, so a right one is never refused. */
bool request_check_host_key(struct request *request, const char *key)
{
    enum host_key_kind kind = host_key_kind(request->server, key);

    if (kind == HOST_KEY_UNKNOWN)
        return request_store_failed(request);
    if (kind < HOST_KEY_TEMPORARY)
        return request_wrong_guess(request, ERROR_UNAUTHORIZED, "that is not the host's key");
    request->from->is_host = true;
    return true;
}

bool request_read_as_host(struct request *request, struct host_request *asked)
{
    return host_request_read(request->body, asked, &request->why) &&
           request_check_host_key(request, asked->host_key);
}

void request_answer_host(struct request *request, json_t *answer, const char *format, ...)
{
    struct phrase act;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(act.text, sizeof act.text, format, arguments);
    va_end(arguments);
    change_answer(request->from, answer,
                  text_format("the host (%s) %s", request->from->address, act.text).text);
}

bool handle_issue_host_link(struct request *request)
{
    struct host_request asked;

    if (!request_read_as_host(request, &asked))
        return false;
    if (host_key_kind(request->server, asked.host_key) != HOST_KEY_REAL)
        return deny(request, ERROR_UNAUTHORIZED, "only host.key itself can make a link");

    const struct secret ticket = host_key_issue(request->server, HOST_KEY_TICKET, NULL);
    request_answer_host(request,
                        json_pack("{ss ss}", "type", "host_link_issued", "ticket", ticket.text),
                        "made a one-time link");
    return true;
}

bool handle_redeem_host_link(struct request *request)
{
    struct host_request asked;

    if (!host_request_read(request->body, &asked, &request->why))
        return false;
    if (host_key_is_staged(request->server))
        return request_defer(request);

    enum host_key_kind kind = host_key_kind(request->server, asked.ticket);
    if (kind == HOST_KEY_UNKNOWN)
        return request_store_failed(request);
    if (kind != HOST_KEY_TICKET)
        return request_wrong_guess(request, ERROR_UNAUTHORIZED,
                                   "that link is wrong, used or more than ten minutes old");

    const struct secret key = host_key_issue(request->server, HOST_KEY_TEMPORARY, asked.ticket);
    request_answer_host(request, json_pack("{ss ss}", "type", "host_access", "host_key", key.text),
                        "used a one-time link");
    return true;
}

bool handle_announce(struct request *request)
{
    struct host_request asked;
    struct connection *listener;

    if (!request_read_as_host(request, &asked))
        return false;
    server_log("the host (%s) announced: %s", request->from->address, asked.text);
    connection_answer(request->from, message_new("announced"));
    TAILQ_FOREACH (listener, &request->server->connections, in_server)
        if (listener->state == CONNECTION_READY)
            connection_send(listener,
                            json_pack("{ss ss}", "type", "announcement", "text", asked.text));
    return true;
}

bool handle_end_match(struct request *request)
{
    struct host_request asked;
    struct match *match;

    if (!request_read_as_host(request, &asked) || !request_live_match(request, asked.match, &match))
        return false;
    if (!match)
        return refuse(&request->why, "that match is over already");

    const char *code = match->record.code;
    request_answer_host(request, json_pack("{ss ss}", "type", "match_ended", "match", code),
                        "ended %s, %s", code,
                        match->referee && asked.counts ? "which counts" : "which does not count");
    if (match->referee)
        match_change_rule(match, asked.winner == NO_SEAT ? RESULT_DRAW : (enum result)asked.winner,
                          asked.counts, asked.forfeit);
    else
        open_match_cancel(match, "the host cancelled the match", false);
    return true;
}
