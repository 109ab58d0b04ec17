/* The benchmark's baseline, the least that any turn-based server must do: libevent, and two writes
 * for each line read. It parses and stores nothing. Connections are paired in order of arrival, and
 * are sent fixed states of realistic sizes. */
#include "common/memory.h"
#include "server/listener.h"

#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOVED_LENGTH = 640, TO_MOVE_LENGTH = 1900 };

struct baseline {
    char moved[MOVED_LENGTH + 1], to_move[TO_MOVE_LENGTH + 1];
    struct baseline_socket *unpaired;
};

struct baseline_socket {
    const struct baseline *relay;
    int socket, partner;
};

static void on_move(evutil_socket_t socket, short what, void *argument)
{
    const struct baseline_socket *end = argument;
    char move[256];

    (void)what;
    if (recv(socket, move, sizeof move, 0) <= 0)
        exit(EXIT_SUCCESS);
    send(socket, end->relay->moved, MOVED_LENGTH, MSG_NOSIGNAL);
    send(end->partner, end->relay->to_move, TO_MOVE_LENGTH, MSG_NOSIGNAL);
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t socket,
                      struct sockaddr *address, int length, void *argument)
{
    struct baseline *relay = argument;
    struct baseline_socket *end = xmalloc(sizeof *end), *first = relay->unpaired;

    (void)address, (void)length;
    *end = (struct baseline_socket){relay, socket, first ? first->socket : -1};
    event_add(
        event_new(evconnlistener_get_base(listener), socket, EV_READ | EV_PERSIST, on_move, end),
        NULL);
    relay->unpaired = first ? NULL : end;
    if (first) {
        first->partner = socket;
        send(first->socket, relay->to_move, TO_MOVE_LENGTH, MSG_NOSIGNAL);
    }
}

int main(void)
{
    static struct baseline relay;
    struct event_base *base = event_base_new();
    struct address bound;
    struct evconnlistener *listener =
        listener_open(base, &(struct address){"127.0.0.1", 0}, &bound, NULL);

    if (!listener)
        return EXIT_FAILURE;
    sprintf(relay.moved, "%-*s\n", MOVED_LENGTH - 1, "{\"type\":\"state\"}");
    sprintf(relay.to_move, "%-*s\n", TO_MOVE_LENGTH - 1,
            "{\"type\":\"state\",\"legal\":[\"fire cruiser C2 2\"]}");
    evconnlistener_set_cb(listener, on_accept, &relay);
    printf("listening on %s\n", address_text(&bound).text);
    fflush(stdout);
    return event_base_dispatch(base);
}
