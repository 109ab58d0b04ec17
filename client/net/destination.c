#include "client/net/destination.h"

#include <string.h>
#include <strings.h>

/* What the page's own address has before a tournament's code. */
static const char PAGE_ROUTE[] = "#/tournament/";

/* Without the spaces, quotes and punctuation that get copied along from a sentence. */
static struct phrase bare(const char *text)
{
    struct phrase trimmed = text_trimmed(text);
    size_t length = strlen(trimmed.text);

    while (length > 0 && strchr("\"'>).,!", trimmed.text[length - 1]))
        trimmed.text[--length] = '\0';
    return text_trimmed(trimmed.text + strspn(trimmed.text, "\"'<("));
}

bool destination_is_url(const char *text)
{
    const struct phrase url = bare(text);
    size_t before = strcspn(url.text, "/#");

    return before > 0 && url.text[before] && strpbrk(url.text, "#.:");
}

bool destination_parse_code(const char *text, char code[MATCH_CODE_SIZE], struct why *why)
{
    struct phrase given = bare(text), letters = {""};
    const char *rest = strrchr(given.text, '#');
    size_t count = 0;

    if (!rest && destination_is_url(text))
        return refuse(why, "that link names no match: it has no #CODE at its end");
    if (rest && strncmp(rest, PAGE_ROUTE, strlen(PAGE_ROUTE)) == 0)
        rest += strlen(PAGE_ROUTE) - 1;
    for (rest = rest ? rest + 1 : given.text; text_trim(&rest) && *rest != '/'; rest++)
        if (*rest != '-')
            letters.text[count++] = *rest;
    return match_code_parse(letters.text, code) ||
           refuse(why, "'%.80s' is not a match's code, which is 6 to 16 letters and digits",
                  given.text);
}

bool destination_expect(struct address *address, const char *digits, struct why *why)
{
    return !digits || fingerprint_parse(digits, &address->fingerprint, why);
}

bool destination_parse(const char *text, struct destination *destination, struct why *why)
{
    struct phrase given = destination_is_url(text) ? bare(text) : text_trimmed(text);
    char *host = given.text, *scheme_end = strstr(host, "://");
    bool encrypted = strncasecmp(host, "https://", strlen("https://")) == 0;

    *destination = (struct destination){0};
    if (!destination_is_url(text))
        return address_parse(text, GAME_PORT, &destination->address, why);

    const char *fragment = strchr(host, '#');
    if (fragment && !destination_parse_code(fragment, destination->code, NULL))
        *destination->code = '\0'; /* another screen of the page */
    destination->only_watch = fragment && strstr(fragment, "/watch");
    const char *query = strstr(host, "fingerprint=");
    const char *value = query ? strchr(query, '=') + 1 : "";
    const struct phrase digits = text_format("%.*s", (int)strcspn(value, "&#"), value);
    host = scheme_end ? scheme_end + strlen("://") : host;
    host[strcspn(host, "/?#")] = '\0';
    if (!address_parse(host, HTTP_PORT, &destination->address, why) ||
        !destination_expect(&destination->address, query ? digits.text : NULL, why))
        return false;
    /* We do not speak HTTPS, so a proxy in front of the page cannot be asked for the port. */
    destination->address.is_web = !encrypted;
    if (encrypted)
        destination->address.port = GAME_PORT;
    return true;
}
