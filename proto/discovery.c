#include "proto/discovery.h"

#include "common/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

void discovery_write_query(char packet[DISCOVERY_PACKET_SIZE])
{
    json_auto_t *query = json_pack("{ss si}", "type", "discover", "protocol", PROTOCOL_VERSION);

    memset(packet, ' ', DISCOVERY_PACKET_SIZE);
    json_dumpb(query, packet, DISCOVERY_PACKET_SIZE, JSON_COMPACT);
}

bool discovery_read_query(const char *packet, size_t length)
{
    json_auto_t *query =
        length >= DISCOVERY_PACKET_SIZE ? json_read_object(packet, length, NULL) : NULL;

    return message_is(query, "discover");
}

size_t discovery_write_reply(const struct server_notice *notice, char packet[DISCOVERY_PACKET_SIZE])
{
    json_auto_t *reply =
        json_pack("{ss si ss ss si si sb}", "type", "here", "protocol", PROTOCOL_VERSION,
                  "server_id", notice->id, "server_name", notice->name, "port", notice->port,
                  "open", notice->open_matches, "password", notice->needs_password);
    size_t length = json_dumpb(reply, packet, DISCOVERY_PACKET_SIZE, JSON_COMPACT);

    return length <= DISCOVERY_PACKET_SIZE ? length : 0;
}

bool discovery_read_reply(const char *packet, size_t length, struct server_notice *notice)
{
    json_auto_t *reply = json_read_object(packet, length, NULL);

    *notice = (struct server_notice){.needs_password = json_flag(reply, "password")};
    text_clean(notice->id, sizeof notice->id, json_text(reply, "server_id"));
    text_clean(notice->name, sizeof notice->name, json_text(reply, "server_name"));
    return message_is(reply, "here") && *notice->id &&
           field_int(reply, "port", FIELD_REQUIRED, 1, 65535, &notice->port, NULL) &&
           field_int(reply, "open", FIELD_OPTIONAL, 0, INT_MAX, &notice->open_matches, NULL);
}

int discovery_read_web_reply(const char *reply, int otherwise)
{
    static const char name[] = "\n" DISCOVERY_WEB_HEADER ":";
    const char *header = strcasestr(reply, name);
    long port = header ? strtol(header + strlen(name), NULL, 10) : 0;

    return port > 0 && port <= 65535 ? (int)port : otherwise;
}
