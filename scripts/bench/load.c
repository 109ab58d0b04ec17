/* A load generator. It plays random BlindSearch moves as fast as a server on loopback answers, and
 * prints how many it made. It searches lines for substrings instead of parsing JSON, so that it is
 * never the bottleneck. */
#include "common/memory.h"
#include "common/os/command_line.h"
#include "common/rng.h"
#include "proto/frame.h"

#include <arpa/inet.h>
#include <err.h>
#include <event2/event.h>
#include <limits.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct load {
    struct event_base *base;
    struct rng rng;
    int port, matches, seconds, total, max_moves;
    bool relay, recorded, tls;
    long moves, begun, finished;
};

struct load_client {
    struct load *load;
    int socket, number;
    struct framer input;
    SSL *session; /* NULL without --tls */
};

PRINTF_LIKE static void say(const struct load_client *client, const char *format, ...)
{
    char line[256];
    va_list arguments;

    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (client->session)
        SSL_write(client->session, line, length);
    else
        send(client->socket, line, (size_t)length, 0);
}

static const char *after(const struct line *line, const char *words)
{
    const char *found = memmem(line->bytes, line->length, words, strlen(words));
    return found ? found + strlen(words) : NULL;
}

static void join(const struct load_client *client)
{
    if (client->load->begun++ / 2 < client->load->total)
        say(client,
            "{\"type\":\"join\",\"game\":\"blindsearch\",\"settings\":{\"max_moves\":%d}}\n",
            client->load->max_moves);
}

/* Picks a random byte of the `legal` list, and sends the action that contains it. */
static void act(const struct load_client *client, const char *legal, const struct line *line)
{
    const char *end = memchr(legal, ']', (size_t)(line->bytes + line->length - legal));
    const char *chosen = legal + rng_below(&client->load->rng, (int)(end - legal));

    while (chosen[-1] != ',' && chosen[-1] != '[')
        chosen--;
    say(client, "{\"type\":\"act\",\"action\":%.*s}\n", (int)strcspn(chosen, ",]"), chosen);
    client->load->moves++;
}

static void handle(const struct load_client *client, const struct line *line)
{
    const char *legal = after(line, "\"legal\":[");

    if (legal) {
        act(client, legal, line);
    } else if (after(line, "\"type\":\"over\"")) {
        if (++client->load->finished / 2 == client->load->total)
            event_base_loopbreak(client->load->base);
        join(client);
    } else if (after(line, "\"type\":\"error\"") && !after(line, "name_taken")) {
        errx(EXIT_FAILURE, "%.*s", (int)line->length, line->bytes);
    }
}

static void on_readable(evutil_socket_t socket, short what, void *argument)
{
    struct load_client *client = argument;
    char bytes[16384];
    ssize_t got = client->session ? SSL_read(client->session, bytes, sizeof bytes)
                                  : recv(socket, bytes, sizeof bytes, 0);
    struct line line;

    (void)what;
    if (got <= 0)
        errx(EXIT_FAILURE, "the server closed a connection");
    framer_feed(&client->input, bytes, (size_t)got);
    for (; framer_peek(&client->input, &line) == FRAME_LINE; framer_skip(&client->input))
        handle(client, &line);
}

static void greet(const struct load_client *client)
{
    static const char *const requests[] = {"add_player", "sign_in"};

    say(client, "{\"type\":\"hello\",\"protocol\":1,\"name\":\"load\"}\n");
    for (size_t i = 0; i < COUNT_OF(requests) && client->load->recorded; i++)
        say(client, "{\"type\":\"%s\",\"name\":\"p%d\",\"key\":\"%032d\"}\n", requests[i],
            client->number, client->number);
    join(client);
}

static void shake_hands(struct load_client *client)
{
    static SSL_CTX *context;

    context = context ? context : SSL_CTX_new(TLS_client_method());
    client->session = SSL_new(context);
    SSL_set1_groups_list(client->session, "X25519");
    SSL_set_fd(client->session, client->socket);
    if (SSL_connect(client->session) != 1)
        errx(EXIT_FAILURE, "the handshake failed");
}

static void connect_client(struct load *load, struct load_client *client, int number)
{
    const struct sockaddr_in server = {
        .sin_family = AF_INET, .sin_port = htons(load->port), .sin_addr = {htonl(INADDR_LOOPBACK)}};

    *client = (struct load_client){
        load, socket(AF_INET, SOCK_STREAM, 0), number, {.limit = SERVER_LINE_MAX}};
    if (client->socket < 0 ||
        connect(client->socket, (const struct sockaddr *)&server, sizeof server))
        err(EXIT_FAILURE, "connect");
    setsockopt(client->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    event_add(event_new(load->base, client->socket, EV_READ | EV_PERSIST, on_readable, client),
              NULL);
    if (load->tls)
        shake_hands(client);
    if (!load->relay)
        greet(client);
}

int main(int argc, char **argv)
{
    static struct load_client clients[1000];
    struct load load = {event_base_new(), rng_seeded(1),    .matches = 100,
                        .seconds = 600,   .total = INT_MAX, .max_moves = 200};
    const struct flag flags[] = {
        {"port", "N", "on 127.0.0.1", .number = &load.port, 1, 65535},
        {"matches", "N", "at once", .number = &load.matches, 1, COUNT_OF(clients) / 2},
        {"seconds", "N", "stop after this long", .number = &load.seconds, 1, 600},
        {"total", "N", "or after this many matches", .number = &load.total, 1, INT_MAX},
        {"max-moves", "N", "of each match", .number = &load.max_moves, 2, 5000},
        {"recorded", NULL, "play as recorded players", .on = &load.recorded},
        {"tls", NULL, "encrypt", .on = &load.tls},
        {"relay", NULL, "the other side is the relay", .on = &load.relay},
        {0},
    };
    const struct command_line command = {"load", "--port N", "Loads a server.", "load --port 7455",
                                         flags};
    int status = command_parse(&command, argc, argv, NULL);

    if (status != COMMAND_GO_ON)
        return status;
    for (int i = 0; i < 2 * load.matches; i++)
        connect_client(&load, &clients[i], i);
    event_base_loopexit(load.base, &(struct timeval){load.seconds, 0});
    event_base_dispatch(load.base);
    printf("%ld\n", load.moves);
    return EXIT_SUCCESS;
}
