#include "common/os/keepalive.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

enum {
    PROBES = 3,
    PROBE_SECONDS = 5,
    IDLE_SECONDS = DEAD_AFTER_MS / 1000 - PROBES * PROBE_SECONDS
};

static void set(int socket, int name, int value)
{
    setsockopt(socket, IPPROTO_TCP, name, &value, sizeof value);
}

void keepalive_start(int socket)
{
    setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    set(socket, TCP_KEEPINTVL, PROBE_SECONDS);
    set(socket, TCP_KEEPCNT, PROBES);
#ifdef __APPLE__
    set(socket, TCP_KEEPALIVE, IDLE_SECONDS);
    set(socket, TCP_RXT_CONNDROPTIME, DEAD_AFTER_MS / 1000);
#else
    set(socket, TCP_KEEPIDLE, IDLE_SECONDS);
#endif
#ifdef __linux__
    set(socket, TCP_USER_TIMEOUT, DEAD_AFTER_MS);
#endif
}

#ifdef __linux__

void keepalive_spare_slow_reader(int socket)
{
    set(socket, TCP_USER_TIMEOUT, 0);
}

/* No keepalive probe is sent while output is pending. A slow reader still acknowledges packets. */
enum keepalive_verdict keepalive_check(int socket)
{
    struct tcp_info info = {0};
    int queued = 0;

    getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    ioctl(socket, TIOCOUTQ, &queued);
    if (info.tcpi_retransmits + info.tcpi_probes > 1 &&
        info.tcpi_last_ack_recv >= DEAD_AFTER_MS - KEEPALIVE_CHECK_MS)
        return KEEPALIVE_DEAD;
    return queued ? KEEPALIVE_ASK_AGAIN : KEEPALIVE_DONE;
}

#else

void keepalive_spare_slow_reader(int socket)
{
    (void)socket;
}

enum keepalive_verdict keepalive_check(int socket)
{
    (void)socket;
    return KEEPALIVE_DONE;
}

#endif
