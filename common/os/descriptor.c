#include "common/os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Neither call can fail on a descriptor that was just made. */
static int prepare(int fd, int flags)
{
    if (fd >= 0) {
        fcntl(fd, F_SETFD, FD_CLOEXEC);
        fcntl(fd, F_SETFL, flags);
    }
    return fd;
}

static bool prepare_both(const int ends[2], int flags)
{
    prepare(ends[0], flags);
    prepare(ends[1], flags);
    return true;
}

bool pipe_open(int ends[2], struct why *why)
{
    return pipe(ends) == 0 ? prepare_both(ends, 0)
                           : refuse(why, "cannot make a pipe: %s", strerror(errno));
}

int socket_open(int family, int type)
{
    return prepare(socket(family, type, 0), O_NONBLOCK);
}

bool socket_open_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && prepare_both(ends, O_NONBLOCK);
}

bool socket_has_hung_up(int socket)
{
    struct pollfd peer = {.fd = socket, .events = POLLIN};

    return poll(&peer, 1, 0) > 0 &&
           ((peer.revents & (POLLHUP | POLLERR)) || recv(socket, &(char){0}, 1, MSG_PEEK) == 0);
}

bool socket_send_datagram(int socket, void *bytes, size_t length, struct sockaddr_in to,
                          struct in_pktinfo from)
{
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof from)] = {0};
    struct iovec part = {bytes, length};
    const struct msghdr message = {.msg_name = &to,
                                   .msg_namelen = sizeof to,
                                   .msg_iov = &part,
                                   .msg_iovlen = 1,
                                   .msg_control = control,
                                   .msg_controllen = sizeof control};
    struct cmsghdr *header = (struct cmsghdr *)control;

    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof from), .cmsg_level = IPPROTO_IP, .cmsg_type = IP_PKTINFO};
    memcpy(CMSG_DATA(header), &from, sizeof from);
    return sendmsg(socket, &message, 0) > 0;
}
