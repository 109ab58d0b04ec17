#include "proto/server_flags.h"

#include "common/os/address.h"
#include "proto/message.h"

#include <string.h>

bool server_flags_check(const struct server_flags *flags, const char *name_flag, struct why *why)
{
    struct address address;

    if (flags->name && !text_is_line(flags->name, NAME_POINTS_MAX))
        return refuse(why, "--%s takes 1 to %d characters", name_flag, NAME_POINTS_MAX);
    if (flags->data && !*flags->data)
        return refuse(why, "--data needs a folder");
    if (flags->temporary && flags->data)
        return refuse(why, "--temporary does not go with --data");
    if (!flags->tls_cert != !flags->tls_key)
        return refuse(why, "--tls-cert and --tls-key go together");
    if (flags->http_names.count > 0 && !flags->http)
        return refuse(why, "--http-name needs --http");
    for (int i = 0; i < flags->http_names.count; i++)
        if (!*flags->http_names.words[i] || strpbrk(flags->http_names.words[i], ":/* "))
            return refuse(why, "--http-name takes a bare name, such as games.example.org");
    return (!flags->listen || address_parse(flags->listen, GAME_PORT, &address, why)) &&
           (!flags->http || address_parse(flags->http, WEB_PORT, &address, why));
}
