#include "proto/public_url.h"

#include <string.h>
#include <strings.h>

#define UNRESERVED "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~"

enum { URL_LENGTH_MAX = 200 };

static bool read_origin(const char *scheme, const char *host, struct public_url *url)
{
    const int usual_port = text_equal(scheme, "https://") ? HTTPS_PORT : HTTP_PORT;

    if (host[strspn(host, UNRESERVED ":[]")] ||
        !address_parse(text_lower_case(host).text, usual_port, &url->address, NULL) ||
        url->address.port == 0)
        return false;
    url->origin = text_format("%s%s", scheme, address_text(&url->address).text);
    if (url->address.port == usual_port)
        *strrchr(url->origin.text, ':') = '\0';
    return true;
}

static bool read_url(const char *text, struct public_url *url)
{
    const char *scheme = strncasecmp(text, "https", strlen("https")) ? "http://" : "https://";

    if (strlen(text) > URL_LENGTH_MAX || strncasecmp(text, scheme, strlen(scheme)) != 0)
        return false;

    const char *host = text + strlen(scheme), *path = host + strcspn(host, "/");
    if (path[strspn(path, UNRESERVED "/%")] ||
        !read_origin(scheme, text_format("%.*s", (int)(path - host), host).text, url))
        return false;
    url->folder = text_format("%s%s", path, text[strlen(text) - 1] == '/' ? "" : "/");
    url->whole = text_format("%s%s", url->origin.text, url->folder.text);
    return true;
}

bool public_url_parse(const char *text, struct public_url *url, struct why *why)
{
    *url = (struct public_url){0};
    return !text || read_url(text_trimmed(text).text, url) ||
           refuse(why,
                  "--public-url takes a link such as https://example.org/games/, in at most %d "
                  "characters of ASCII, with no ? or #",
                  URL_LENGTH_MAX);
}
