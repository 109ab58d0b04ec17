/* Plays BlindSearch at random, as fast as a server on loopback answers, and prints the moves made.
 * It looks for a few words rather than parse, so that it is never the slower side. */
#include "common/memory.h"
#include "common/os/command_line.h"
#include "common/rng.h"
#include "proto/frame.h"

#include <arpa/inet.h>
#include <err.h>
#include <event2/event.h>
#include <limits.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

struct load {
    struct event_base *base;
    struct rng rng;
    int port, matches, seconds, total, max_moves;
    bool relay, recorded;
    long moves, begun, finished;
};

struct seat {
    struct load *load;
    int socket, number;
    struct framer input;
};

static const char *after(const struct line *line, const char *words)
{
    const char *found = memmem(line->bytes, line->length, words, strlen(words));
    return found ? found + strlen(words) : NULL;
}

static void join(const struct seat *seat)
{
    if (seat->load->begun++ / 2 < seat->load->total)
        dprintf(seat->socket,
                "{\"type\":\"join\",\"game\":\"blindsearch\",\"settings\":{\"max_moves\":%d}}\n",
                seat->load->max_moves);
}

/* The action that a random byte of the list falls in. */
static void act(const struct seat *seat, const char *legal, const struct line *line)
{
    const char *end = memchr(legal, ']', (size_t)(line->bytes + line->length - legal));
    const char *chosen = legal + rng_below(&seat->load->rng, (int)(end - legal));

    while (chosen[-1] != ',' && chosen[-1] != '[')
        chosen--;
    dprintf(seat->socket, "{\"type\":\"act\",\"action\":%.*s}\n", (int)strcspn(chosen, ",]"),
            chosen);
    seat->load->moves++;
}

static void handle(const struct seat *seat, const struct line *line)
{
    const char *legal = after(line, "\"legal\":[");

    if (legal) {
        act(seat, legal, line);
    } else if (after(line, "\"type\":\"over\"")) {
        if (++seat->load->finished / 2 == seat->load->total)
            event_base_loopbreak(seat->load->base);
        join(seat);
    } else if (after(line, "\"type\":\"error\"") && !after(line, "name_taken")) {
        errx(EXIT_FAILURE, "%.*s", (int)line->length, line->bytes);
    }
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    struct seat *seat = argument;
    char bytes[16384];
    ssize_t got = recv(socket, bytes, sizeof bytes, 0);
    struct line line;

    (void)what;
    if (got <= 0)
        errx(EXIT_FAILURE, "the server closed a connection");
    framer_feed(&seat->input, bytes, (size_t)got);
    for (; framer_peek(&seat->input, &line) == FRAME_LINE; framer_skip(&seat->input))
        handle(seat, &line);
}

static void greet(const struct seat *seat)
{
    static const char *const requests[] = {"add_player", "sign_in"};

    dprintf(seat->socket, "{\"type\":\"hello\",\"protocol\":1,\"name\":\"load\"}\n");
    for (size_t i = 0; i < COUNT_OF(requests) && seat->load->recorded; i++)
        dprintf(seat->socket, "{\"type\":\"%s\",\"name\":\"p%d\",\"key\":\"%032d\"}\n", requests[i],
                seat->number, seat->number);
    join(seat);
}

static void sit(struct load *load, struct seat *seat, int number)
{
    const struct sockaddr_in server = {AF_INET, htons(load->port), {htonl(INADDR_LOOPBACK)}};

    *seat =
        (struct seat){load, socket(AF_INET, SOCK_STREAM, 0), number, {.limit = SERVER_LINE_MAX}};
    if (seat->socket < 0 || connect(seat->socket, (const struct sockaddr *)&server, sizeof server))
        err(EXIT_FAILURE, "connect");
    setsockopt(seat->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    event_add(event_new(load->base, seat->socket, EV_READ | EV_PERSIST, on_readable, seat), NULL);
    if (!load->relay)
        greet(seat);
}

int main(int argc, char **argv)
{
    static struct seat seats[1000];
    struct load load = {event_base_new(), rng_seeded(1),    .matches = 100,
                        .seconds = 600,   .total = INT_MAX, .max_moves = 200};
    const struct flag flags[] = {
        {"port", "N", "on 127.0.0.1", .number = &load.port, 1, 65535},
        {"matches", "N", "at once", .number = &load.matches, 1, COUNT_OF(seats) / 2},
        {"seconds", "N", "stop after this long", .number = &load.seconds, 1, 600},
        {"total", "N", "or after this many matches", .number = &load.total, 1, INT_MAX},
        {"max-moves", "N", "of each match", .number = &load.max_moves, 2, 5000},
        {"recorded", NULL, "play as recorded players", .on = &load.recorded},
        {"relay", NULL, "the other side is the relay", .on = &load.relay},
        {0},
    };
    const struct command_line command = {"load", "--port N", "Loads a server.", "load --port 7455",
                                         flags};
    int status = command_parse(&command, argc, argv, NULL);

    if (status != COMMAND_GO_ON)
        return status;
    for (int i = 0; i < 2 * load.matches; i++)
        sit(&load, &seats[i], i);
    event_base_loopexit(load.base, &(struct timeval){load.seconds, 0});
    event_base_dispatch(load.base);
    printf("%ld\n", load.moves);
    return EXIT_SUCCESS;
}
