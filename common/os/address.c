#include "common/os/address.h"

#include <arpa/inet.h>
#include <string.h>

bool address_parse(const char *typed, int default_port, struct address *address, struct why *why)
{
    const struct phrase trimmed = text_trimmed(typed);
    const char *text = trimmed.text, *host = text, *rest = strchr(text, ':');
    long port = default_port;

    if (*text == '[') {
        host++;
        rest = strchr(text, ']');
        if (!rest || (rest[1] && rest[1] != ':'))
            return refuse(why, "'%s' is not an address; write IPv6 as [::1]:%d", text, GAME_PORT);
    } else if (!rest || strchr(rest + 1, ':')) {
        rest = text + strlen(text);
    }
    const struct phrase name = text_trimmed(text_format("%.*s", (int)(rest - host), host).text);
    rest += *rest == ']';
    if (!*name.text || strlen(name.text) >= sizeof address->host || strchr(name.text, ' '))
        return refuse(why, "'%s' is not an address; write HOST or HOST:PORT", text);
    if (*rest && !text_to_long(text_trimmed(rest + 1).text, 0, 65535, &port))
        return refuse(why, "the port in '%s' must be a number up to 65535", text);
    *address = (struct address){.port = (int)port};
    text_clean(address->host, sizeof address->host, name.text);
    return true;
}

struct phrase address_text(const struct address *address)
{
    const struct phrase text =
        text_format(strchr(address->host, ':') ? "[%s]:%d" : "%s:%d", address->host, address->port);

    return address->is_web ? text_format("http://%s/", text.text) : text;
}

struct address address_of(const struct sockaddr *socket_address)
{
    const struct sockaddr_in6 *v6 = (const void *)socket_address;
    const struct sockaddr_in *v4 = (const void *)socket_address;
    struct address address = {"local", 0};

    if (socket_address->sa_family == AF_INET) {
        inet_ntop(AF_INET, &v4->sin_addr, address.host, sizeof address.host);
        address.port = ntohs(v4->sin_port);
    } else if (socket_address->sa_family == AF_INET6) {
        if (IN6_IS_ADDR_V4MAPPED(&v6->sin6_addr))
            inet_ntop(AF_INET, &v6->sin6_addr.s6_addr[12], address.host, sizeof address.host);
        else
            inet_ntop(AF_INET6, &v6->sin6_addr, address.host, sizeof address.host);
        address.port = ntohs(v6->sin6_port);
    }
    return address;
}

struct addrinfo *address_resolve(const struct address *address, struct why *why)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int error = getaddrinfo(address->host, text_format("%d", address->port).text, &hints, &found);
    if (error)
        why_set(why, "cannot find the host '%s': %s. Check its spelling, or give its IP address",
                address->host, gai_strerror(error));
    return error ? NULL : found;
}

bool address_is_numeric(const char *host)
{
    struct in6_addr ignored;

    return inet_pton(AF_INET, host, &ignored) == 1 || inet_pton(AF_INET6, host, &ignored) == 1;
}

bool address_is_wildcard(const char *host)
{
    return text_listed(host, (const char *[]){"*", "::", "0.0.0.0", NULL});
}

bool address_is_loopback_host(const char *host)
{
    return strncmp(host, "127.", 4) == 0 || strcmp(host, "::1") == 0;
}

bool address_is_loopback(const struct sockaddr *socket_address)
{
    return address_is_loopback_host(address_of(socket_address).host);
}
