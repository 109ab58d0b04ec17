/* The benchmark's baseline, the least that any turn-based server must do: libevent, and two writes
 * for each line read. It parses and stores nothing. Connections are paired in order of arrival, and
 * are sent fixed states of realistic sizes. */
#include "common/memory.h"
#include "server/listener.h"

#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOVED_LENGTH = 640, TO_MOVE_LENGTH = 1900 };

static char moved[MOVED_LENGTH + 1], to_move[TO_MOVE_LENGTH + 1];

struct baseline_socket {
    int socket, partner;
};

static void on_move(evutil_socket_t socket, short what, void *argument)
{
    const struct baseline_socket *end = argument;
    char move[256];

    (void)what;
    if (recv(socket, move, sizeof move, 0) <= 0)
        exit(EXIT_SUCCESS);
    send(socket, moved, MOVED_LENGTH, MSG_NOSIGNAL);
    send(end->partner, to_move, TO_MOVE_LENGTH, MSG_NOSIGNAL);
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t socket,
                      struct sockaddr *address, int length, void *argument)
{
    struct baseline_socket **unpaired = argument;
    struct baseline_socket *end = xmalloc(sizeof *end), *first = *unpaired;

    (void)address, (void)length;
    *end = (struct baseline_socket){socket, first ? first->socket : -1};
    event_add(
        event_new(evconnlistener_get_base(listener), socket, EV_READ | EV_PERSIST, on_move, end),
        NULL);
    *unpaired = first ? NULL : end;
    if (first) {
        first->partner = socket;
        send(first->socket, to_move, TO_MOVE_LENGTH, MSG_NOSIGNAL);
    }
}

int main(void)
{
    struct baseline_socket *unpaired = NULL;
    struct event_base *base = event_base_new();
    struct address bound;
    struct evconnlistener *listener =
        listener_open(base, &(struct address){"127.0.0.1", 0}, &bound, NULL);

    if (!listener)
        return EXIT_FAILURE;
    sprintf(moved, "%-*s\n", MOVED_LENGTH - 1, "{\"type\":\"state\"}");
    sprintf(to_move, "%-*s\n", TO_MOVE_LENGTH - 1,
            "{\"type\":\"state\",\"legal\":[\"fire cruiser C2 2\"]}");
    evconnlistener_set_cb(listener, on_accept, &unpaired);
    printf("listening on %s\n", address_text(&bound).text);
    fflush(stdout);
    return event_base_dispatch(base);
}
