/* A packet, as a server and as a client read it. */
#include "tests/fuzz/fuzz.h"

#include "proto/discovery.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct server_notice notice;

    if (discovery_read_query((const char *)data, size))
        require(size >= DISCOVERY_PACKET_SIZE);
    if (discovery_read_reply((const char *)data, size, &notice)) {
        require_printable(notice.id);
        require(!*notice.name || text_is_line(notice.name, NAME_SIZE));
    }
    return 0;
}
