#include "server/web/guard.h"

#include "common/memory.h"
#include "common/os/address.h"
#include "common/text.h"
#include "server/web/reply.h"

#include <string.h>
#include <unistd.h>

void guard_init(struct guard *guard, const struct web_options *options)
{
    *guard = (struct guard){.options = options};
    gethostname(guard->machine, sizeof guard->machine - 1);
    snprintf(guard->machine_local, sizeof guard->machine_local, "%.*s.local",
             (int)strcspn(guard->machine, "."), guard->machine);
}

static bool is_our_host(const struct guard *guard, const char *header)
{
    const char *const usual[] = {"localhost", guard->machine, guard->machine_local,
                                 guard->options->public_url.address.host};
    const struct word_list *names = &guard->options->names;
    struct address address;

    if (!header || !address_parse(header, WEB_PORT, &address, NULL))
        return false;

    char *last = &address.host[strlen(address.host) - 1];
    if (*last == '.')
        *last = '\0';
    if (!*address.host)
        return false;
    return address_is_numeric(address.host) ||
           text_index(address.host, usual, COUNT_OF(usual)) >= 0 ||
           text_index(address.host, names->words, (size_t)names->count) >= 0;
}

bool guard_admits_host(const struct guard *guard, struct evhttp_request *request)
{
    if (is_our_host(guard, http_header(request, "Host")))
        return true;
    reply_text(request, HTTP_FORBIDDEN,
               "This server does not answer to that name. Use its IP address, or have its host "
               "start it with --http-name NAME.");
    return false;
}

/* The scheme is https behind a proxy that terminates TLS. */
static bool is_origin_of(const char *origin, const char *host)
{
    static const char *const schemes[] = {"http://", "https://"};

    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        size_t length = strlen(schemes[i]);
        if (strncmp(origin, schemes[i], length) == 0 && strcasecmp(origin + length, host) == 0)
            return true;
    }
    return false;
}

/* Another site can send this type only after a CORS preflight, which we never approve. */
static bool is_json(const char *type)
{
    static const char json[] = "application/json";
    return type && strcspn(type, "; ") == strlen(json) && !strncasecmp(type, json, strlen(json));
}

bool guard_admits_post(const struct guard *guard, struct evhttp_request *request)
{
    const char *origin = http_header(request, "Origin");
    /* A proxy may send its own idea of the Host. */
    bool is_public =
        origin && *origin && text_equal(origin, guard->options->public_url.origin.text);

    if (origin && !is_public && !is_origin_of(origin, http_header(request, "Host")))
        reply_text(request, HTTP_FORBIDDEN, "Only this server's own page may play here.");
    else if (!is_json(http_header(request, "Content-Type")))
        reply_text(request, HTTP_WRONG_TYPE, "The Content-Type must be application/json.");
    else
        return true;
    return false;
}
