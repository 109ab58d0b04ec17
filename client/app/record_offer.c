#include "client/app/record_offer.h"

#include "client/app/files/keys.h"

bool record_offer_take(const struct app *app, const struct server_target *server,
                       const struct seat_plan *who)
{
    if (app->is_scripted || who->kind != SEAT_PLAYER || server_target_is_private(server) ||
        !*server->server_id)
        return false;

    json_auto_t *names = keys_names(server, false);
    return json_array_size(names) == 0 && preferences_note_offer(server->server_id);
}

struct phrase record_offer_text(const char *name)
{
    return text_format("You play as a guest. With a record, only you can be %s here, and your "
                       "results and rating are kept.",
                       name);
}
