#include "server/chat.h"
#include "server/requests/host.h"

bool request_spend_chat(struct request *request)
{
    if (!peer_may(request->from->peer, ALLOW_CHAT))
        return deny(request, ERROR_RATE_LIMITED, "too many messages; slow down");
    peer_spend(request->from->peer, ALLOW_CHAT, 1);
    return true;
}

bool handle_chat(struct request *request)
{
    const char *text = NULL, *once;

    if (!chat_request_read(request->body, &text, &once, &request->why))
        return false;
    if (!request->from->chat_match_id)
        return refuse(&request->why, "chat is for those in a match; join or watch one first");
    if (!request_check_not_muted(request) || !request_may_grow(request) ||
        !request_spend_chat(request))
        return false;
    chat_say(request->from, text, once);
    return true;
}
