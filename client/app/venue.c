#include "client/app/venue.h"

#include "common/text.h"

#include <stdlib.h>
#include <string.h>

bool venue_parse(const char *text, struct venue *venue, struct why *why)
{
    *venue = (struct venue){.kind = VENUE_REMOTE};
    return address_parse(text, GAME_PORT, &venue->address, why);
}

bool venue_is_private(const struct venue *venue)
{
    return venue->kind == VENUE_SOLO || venue->kind == VENUE_TEMPORARY;
}

static bool read_secret(char *secret, size_t size, const char *path, struct why *why)
{
    char *line = secret_read_file(path, why);

    if (!line)
        return false;
    bool fits = snprintf(secret, size, "%s", line) < (int)size;
    free(line);
    return fits || refuse(why, "the first line of %s is over %zu bytes long", path, size - 1);
}

bool venue_read_password(struct venue *venue, const char *path, struct why *why)
{
    return read_secret(venue->password, sizeof venue->password, path, why);
}

bool venue_read_host_key(struct venue *venue, const char *path, struct why *why)
{
    return read_secret(venue->host_key, sizeof venue->host_key, path, why);
}

void venue_welcomed(struct venue *venue, const json_t *welcome)
{
    const char *name = json_text(welcome, "server_name");

    text_clean(venue->server_id, sizeof venue->server_id, json_text(welcome, "server_id"));
    text_clean(venue->server_name, sizeof venue->server_name, *name ? name : venue->address.host);
}
