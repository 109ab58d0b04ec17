/* A typed link, a server's answer to hello, and then the file of pins. A server with no TLS must
 * never be accepted under an id that has a pin. After a first line "handshake", the rest is a
 * server's reply to the first message of TLS. */
#include "tests/fuzz/fuzz.h"

#include "client/net/destination.h"
#include "client/net/trust.h"
#include "common/memory.h"
#include "common/os/folder.h"
#include "tests/fuzz/home.h"

#include <event2/event.h>
#include <stdio.h>
#include <unistd.h>

static void write_pins(const char *text)
{
    char *folder = user_path(USER_DATA, ""), *path = user_path(USER_DATA, "pins.json");

    require(folder_make(folder, NULL));
    FILE *file = allocated(fopen(path, "w"));
    fputs(text, file);
    fclose(file);
    free(path);
    free(folder);
}

static void meet(const struct address *address, const json_t *answer, bool with_tls)
{
    const struct identity identity = {with_tls ? fingerprint_of((const unsigned char *)"key", 3)
                                               : (struct fingerprint){""}};
    struct trust trust = {*address, .has_password = true, .reached = *address};
    json_auto_t *pins = pins_list(NULL);
    struct why why;

    if (trust_identity(&trust, &identity, &why) == TRUST_REFUSED ||
        !trust_answer(&trust, answer, &why)) {
        require_printable(why.text);
    } else if (json_is(answer, "type", "welcome")) {
        require(with_tls || !pin_of_server(pins, trust.server_id));
        trust_remember(&trust, answer, &why);
    }
}

static char *take_line(char **text)
{
    char *line = *text, *end = line + strcspn(line, "\n");

    *text = end + (*end != '\0');
    *end = '\0';
    return line;
}

static void on_handshake(void *is_done, const struct handshake_result *result)
{
    require(result->outcome != HANDSHAKE_DONE);
    require_printable(result->why.text);
    *(bool *)is_done = true;
}

static void shake_hands(const uint8_t *data, size_t size)
{
    struct event_base *base = event_base_new();
    bool is_done = false;
    int ends[2];

    require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    require(send(ends[1], data, size, MSG_DONTWAIT) >= 0);
    shutdown(ends[1], SHUT_WR);

    struct handshake *handshake = handshake_start(base, ends[0], "attic", on_handshake, &is_done);
    event_base_dispatch(base);
    require(is_done);
    handshake_free(handshake);
    event_base_free(base);
    close(ends[1]);
}

static void follow_link(const uint8_t *data, size_t size)
{
    char *text = allocated(strndup((const char *)data, size)), *rest = text;
    const char *link = take_line(&rest), *line = take_line(&rest);
    json_auto_t *answer = json_read_object(line, strlen(line), NULL);
    struct destination to;
    struct why why;

    write_pins(rest);
    if (destination_parse(link, &to, &why)) {
        meet(&to.address, answer, true);
        meet(&to.address, answer, false);
    } else {
        require_printable(why.text);
    }
    pins_forget(link, &why);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *home = home_make();

    if (take_mark(&data, &size, "handshake\n"))
        shake_hands(data, size);
    else
        follow_link(data, size);
    home_remove(home);
    return 0;
}
