#include "proto/request_host.h"

#include "common/text.h"
#include "proto/request_fields.h"

#include <limits.h>
#include <string.h>

json_t *host_request_write(enum request_type type, struct host_request host)
{
    switch (type) {
    case REQUEST_KICK:
        return PACK(type, "ss* si so*", "host_key", host.host_key, "connection", host.connection,
                    "ban_minutes", number_unless(host.ban_minutes, 0));
    case REQUEST_MUTE:
        return PACK(type, "ss* si sb", "host_key", host.host_key, "connection", host.connection,
                    "muted", !host.undo);
    case REQUEST_LIFT_BAN:
        return PACK(type, "ss* si", "host_key", host.host_key, "ban", host.ban);
    case REQUEST_END_MATCH:
        return PACK(type, "ss* ss so sb ss*", "host_key", host.host_key, "match", host.match,
                    "winner", message_seat(host.winner), "counts", host.counts, "forfeit",
                    host.forfeit);
    case REQUEST_ANNOUNCE:
        return PACK(type, "ss* ss", "host_key", host.host_key, "text", host.text);
    case REQUEST_CLEAR_NAME:
        return PACK(type, "ss* ss sb", "host_key", host.host_key, "name", host.name, "cleared",
                    !host.undo);
    case REQUEST_REDEEM_HOST_LINK:
        return PACK(type, "ss", "ticket", host.ticket);
    default:
        return PACK(type, "ss*", "host_key", host.host_key);
    }
}

static bool read_undo(const json_t *body, const char *key, bool *undo, struct why *why)
{
    bool done = true, ok = field_bool(body, key, FIELD_OPTIONAL, &done, why);

    *undo = !done;
    return ok;
}

static bool check_forfeit(const struct host_request *host, struct why *why)
{
    return (host->winner != NO_SEAT && strlen(host->forfeit) < CAUSE_SIZE &&
            text_is_line(host->forfeit, CAUSE_SIZE)) ||
           refuse_key(why, "forfeit", "needs a winner, and is a line of 1 to %d bytes",
                      CAUSE_SIZE - 1);
}

static bool read_ruling(const json_t *body, struct host_request *host, struct why *why)
{
    return field_string(body, "match", FIELD_REQUIRED, &host->match, why) &&
           (json_object_get(body, "winner") ||
            refuse_key(why, "winner", "must be a seat, or null for none")) &&
           field_int(body, "winner", FIELD_OPTIONAL, 0, SEATS - 1, &host->winner, why) &&
           field_bool(body, "counts", FIELD_OPTIONAL, &host->counts, why) &&
           field_string(body, "forfeit", FIELD_OPTIONAL, &host->forfeit, why) &&
           (!host->forfeit || check_forfeit(host, why));
}

bool host_request_read(const json_t *body, struct host_request *host, struct why *why)
{
    enum request_type type = request_type_of(body, why);

    *host = (struct host_request){.winner = NO_SEAT};
    if (type == REQUEST_REDEEM_HOST_LINK)
        return field_string(body, "ticket", FIELD_REQUIRED, &host->ticket, why);
    if (!field_string(body, "host_key", FIELD_REQUIRED, &host->host_key, why))
        return false;
    switch (type) {
    case REQUEST_KICK:
        return field_int(body, "connection", FIELD_REQUIRED, 0, INT_MAX, &host->connection, why) &&
               field_int(body, "ban_minutes", FIELD_OPTIONAL, 0, BAN_MINUTES_MAX,
                         &host->ban_minutes, why);
    case REQUEST_MUTE:
        return field_int(body, "connection", FIELD_REQUIRED, 0, INT_MAX, &host->connection, why) &&
               read_undo(body, "muted", &host->undo, why);
    case REQUEST_LIFT_BAN:
        return field_int(body, "ban", FIELD_REQUIRED, 0, INT_MAX, &host->ban, why);
    case REQUEST_END_MATCH:
        return read_ruling(body, host, why);
    case REQUEST_ANNOUNCE:
        return field_string(body, "text", FIELD_REQUIRED, &host->text, why) &&
               (text_is_line(host->text, CHAT_POINTS_MAX) ||
                refuse(why, "an announcement has 1 to %d characters, and no control characters",
                       CHAT_POINTS_MAX));
    case REQUEST_CLEAR_NAME:
        return field_string(body, "name", FIELD_REQUIRED, &host->name, why) &&
               name_check(host->name, why) && read_undo(body, "cleared", &host->undo, why);
    default:
        return true;
    }
}

bool message_is_removal(const json_t *message)
{
    return message_is_error(message, ERROR_REMOVED) && !json_object_get(message, "tournament");
}
