/* Three clients' bytes, through the framing, the requests and the store. In the input, "@0" to "@2"
 * change the speaker, "@X" drops it, "@M" is the last code, and "@T" its own last token.
 * "@K" is the host's key, and "@N" and "@P" are speaker 1's numbers as a connection and a player.
 */
#include "tests/fuzz/fuzz.h"

#include "common/memory.h"
#include "common/os/folder.h"
#include "server/connection.h"

#include <netinet/in.h>

enum { SPEAKERS = 3, INPUTS_A_DATABASE = 500 };

struct speaker {
    struct connection *connection;
    struct secret token;
};

/* Making a database for each input would take most of the time. */
static struct {
    struct event_base *base;
    struct server *server;
    char *folder;
    int inputs;
    char code[MATCH_CODE_SIZE];
} world;

static void close_world(void)
{
    server_close(world.server);
    folder_remove(world.folder);
    free(world.folder);
}

static void renew_world(void)
{
    struct why why;

    if (world.base) {
        close_world();
    } else {
        world.base = event_base_new();
        atexit(close_world);
    }
    world.folder = allocated(folder_make_temporary(&why));
    world.server = allocated(server_open(
        world.base, &(struct server_config){world.folder, "fuzz", .max_connections = 9}, &why));
}

/* Whatever comes in, only messages go out; or else the hint for a browser. */
static void flush(void *link, struct evbuffer *output)
{
    struct speaker *speaker = link;

    for (char *line; (line = evbuffer_readln(output, NULL, EVBUFFER_EOL_LF)); free(line)) {
        json_auto_t *message = json_loads(line, JSON_REJECT_DUPLICATES, NULL);
        require(*json_text(message, "type") || speaker->connection->state == CONNECTION_CLOSING);
        if (message_is(message, "error"))
            require_printable(json_text(message, "message"));
        require(!message_is_error(message, ERROR_STORAGE_FAILED));
        if (*json_text(message, "token")) {
            text_clean(world.code, sizeof world.code,
                       json_text(message, *json_text(message, "match") ? "match" : "tournament"));
            text_clean(speaker->token.text, sizeof speaker->token, json_text(message, "token"));
        }
    }
}

static void set_reading(void *link, bool on)
{
    (void)link, (void)on;
}

static void release(void *link, bool politely)
{
    (void)politely;
    ((struct speaker *)link)->connection = NULL;
}

static void say(struct speaker *speaker, const void *bytes, size_t length)
{
    static const struct transport transport = {flush, set_reading, release};
    const struct sockaddr_in loopback = {.sin_family = AF_INET,
                                         .sin_addr = {htonl(INADDR_LOOPBACK)}};

    if (!speaker->connection)
        speaker->connection =
            connection_open(world.server, &transport, speaker, (const struct sockaddr *)&loopback);
    connection_receive(speaker->connection, bytes, length);
}

static void say_text(struct speaker *speaker, const char *text)
{
    say(speaker, text, strlen(text));
}

static void settle(void)
{
    while (server_pass(world.server))
        continue;
}

static struct speaker *obey(struct speaker *all, struct speaker *speaker, uint8_t order)
{
    settle();
    if (order == 'X' && speaker->connection)
        connection_drop(speaker->connection);
    else if (order == 'M')
        say_text(speaker, world.code);
    else if (order == 'T')
        say_text(speaker, speaker->token.text);
    else if (order == 'K')
        say_text(speaker, world.server->host_key);
    else if (order == 'N' && all[1].connection)
        say_text(speaker, text_format("%d", all[1].connection->number).text);
    else if (order == 'P' && all[1].connection)
        say_text(speaker, text_format("%d", challenge_player_number(all[1].connection)).text);
    return order >= '0' && order < '0' + SPEAKERS ? all + (order - '0') : speaker;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct speaker all[SPEAKERS] = {0}, *speaker = all;

    if (world.inputs++ % INPUTS_A_DATABASE == 0)
        renew_world();
    for (size_t at = 0, length; at < size; at += length + 2) {
        const uint8_t *mark = memchr(data + at, '@', size - at);
        length = mark ? (size_t)(mark - data) - at : size - at;
        say(speaker, data + at, length);
        if (at + length + 1 < size)
            speaker = obey(all, speaker, data[at + length + 1]);
    }
    for (speaker = all; speaker < all + SPEAKERS; speaker++)
        if (speaker->connection)
            connection_end_input(speaker->connection);
    settle();
    require(TAILQ_EMPTY(&world.server->connections));
    matches_free(world.server);
    return 0;
}
