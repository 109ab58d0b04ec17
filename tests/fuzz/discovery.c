/* A packet, as a server and as a client read it; and a web port's reply. */
#include "tests/fuzz/fuzz.h"

#include "proto/discovery.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct server_notice notice;
    char *reply = strndup((const char *)data, size);
    int port = discovery_read_web_reply(reply, 1);

    free(reply);
    require(port > 0 && port <= 65535);
    if (discovery_read_query((const char *)data, size))
        require(size >= DISCOVERY_PACKET_SIZE);
    if (discovery_read_reply((const char *)data, size, &notice)) {
        require_printable(notice.id);
        require(!*notice.name || text_is_line(notice.name, NAME_SIZE));
    }
    return 0;
}
