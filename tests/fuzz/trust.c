/* A typed link, a server's answer to hello, and then the file of pins. A server with no TLS must
 * never be accepted under an id that has a pin. */
#include "tests/fuzz/fuzz.h"

#include "client/net/destination.h"
#include "client/net/trust.h"
#include "common/memory.h"
#include "common/os/folder.h"

#include <stdio.h>

static char *home, *folder;

static void remove_home(void)
{
    folder_remove(folder);
    folder_remove(home);
}

static void write_pins(const char *text)
{
    if (!home) {
        home = allocated(folder_make_temporary(NULL));
        setenv("XDG_DATA_HOME", home, 1);
        require(folder_make(folder = user_path(USER_DATA, ""), NULL));
        atexit(remove_home);
    }
    char *path = user_path(USER_DATA, "pins.json");
    FILE *file = allocated(fopen(path, "w"));

    fputs(text, file);
    fclose(file);
    free(path);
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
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
    return 0;
}
