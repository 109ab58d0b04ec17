#include "proto/server_flags.h"

#include "common/os/address.h"
#include "common/os/network.h"
#include "proto/message.h"
#include "proto/public_url.h"

#include <string.h>

static bool check_web(const struct server_flags *flags, struct why *why)
{
    struct public_url url;
    struct network network;
    struct address address;

    if (flags->http_names.count > 0 && !flags->http && !flags->https)
        return refuse(why, "--http-name needs --http or --https");
    if (flags->https && !flags->tls_cert)
        return refuse(why, "--https needs --tls-cert and --tls-key, since browsers do not take the "
                           "server's own key");
    for (int i = 0; i < flags->http_names.count; i++)
        if (!*flags->http_names.words[i] || strpbrk(flags->http_names.words[i], ":/* "))
            return refuse(why, "--http-name takes a bare name, such as games.example.org");
    for (int i = 0; i < flags->trusted_proxies.count; i++)
        if (!network_parse(flags->trusted_proxies.words[i], &network))
            return refuse(why,
                          "--trusted-proxy takes an IP address or a network, such as 127.0.0.1 or "
                          "10.0.0.0/8, and not '%.80s'",
                          flags->trusted_proxies.words[i]);
    return public_url_parse(flags->public_url, &url, why) &&
           (!flags->https || address_parse(flags->https, HTTPS_PORT, &address, why));
}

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
    return check_web(flags, why) &&
           (!flags->listen || address_parse(flags->listen, GAME_PORT, &address, why)) &&
           (!flags->http || address_parse(flags->http, WEB_PORT, &address, why));
}
