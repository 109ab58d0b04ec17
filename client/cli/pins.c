#include "client/net/pins.h"
#include "client/cli/commands.h"
#include "common/os/command_line.h"

#include <stdlib.h>

static void print_pin(const json_t *pin)
{
    const json_t *address;
    size_t i;

    puts(text_format("%s  %s", json_text(pin, "fingerprint"), json_text(pin, "server_name")).text);
    json_array_foreach (json_object_get(pin, "addresses"), i, address)
        if (json_is_string(address))
            puts(text_format("    %s", json_string_value(address)).text);
}

static bool list(struct why *why)
{
    json_auto_t *pins = pins_list(why);

    for (size_t i = 0; i < json_array_size(pins); i++)
        print_pin(json_array_get(pins, i));
    if (pins && json_array_size(pins) == 0)
        puts("No server is pinned yet.");
    return pins != NULL;
}

int pins_command(struct app *app, int argc, char **argv)
{
    const struct command_line command = {
        "highwave pins",
        "[forget (FINGERPRINT | HOST[:PORT])]",
        "Lists the servers that this computer knows by their keys. Your keys, seats and passwords "
        "go to no other that claims to be one of them.\n\n"
        "forget FINGERPRINT: for a server whose key has changed; its first 8 digits are enough. "
        "The next server to claim its place is trusted, so ask its host first\n"
        "forget HOST[:PORT]: for an address at which another server runs now",
        "highwave pins forget 192.168.1.20",
        (const struct flag[]){{0}},
        .max_operands = 2,
    };
    struct word_list operands;
    struct why why;
    int status = command_parse(&command, argc, argv, &operands);

    (void)app;
    if (status != COMMAND_GO_ON)
        return status;
    if (operands.count == 0)
        return list(&why) ? EXIT_SUCCESS : command_failure(&why);
    if (operands.count != 2 || !text_equal(operands.words[0], "forget"))
        return command_misuse(&command, "expected %s", command.usage);
    if (!pins_forget(operands.words[1], &why))
        return command_failure(&why);
    puts("Forgotten. Whichever server answers next will be pinned.");
    return EXIT_SUCCESS;
}
