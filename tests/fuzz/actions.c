/* What a person types. Each line is an action in every game, and one that is accepted must be among
 * the legal ones. The first is also a setting's value, an entrant and a server's options; and the
 * whole input is a terminal's keys. */
#include "tests/fuzz/fuzz.h"

#include "client/net/entrant.h"
#include "client/tui/kit/decode.h"
#include "common/memory.h"
#include "common/referee.h"
#include "proto/server_flags.h"

#include <locale.h>

static void try_action(struct referee *referee, const char *input, struct rng *rng)
{
    struct action legal[LEGAL_MAX];
    int count = referee->game->legal(referee->state, referee_turn(referee), legal);
    struct why why;
    struct ply ply;

    if (!referee_play(referee, input, rng, &ply, &why)) {
        require_printable(why.text);
        return;
    }
    while (count > 0 && strcmp(legal[count - 1].text, ply.action.text) != 0)
        count--;
    require(count > 0);
    ply_clear(&ply);
}

static void try_values(const struct game *game, const char *input)
{
    struct entrant entrant;
    struct why why;

    require_printable(entrant_parse(&entrant, input, game, &why) ? entrant.name : why.text);
    for (const struct setting *setting = game->settings; setting->name; setting++) {
        json_auto_t *value = setting_parse(setting, input, &why);
        if (!value)
            require_printable(why.text);
    }
}

static void try_options(char *line)
{
    struct server_flags given = SERVER_FLAGS_UNSET;
    const struct flag flags[] = {SERVER_FLAGS(given, "name"), {0}};
    const struct command_line command = {"server", "", "", "", flags};
    char *argv[32] = {"server"};
    int argc = 1;
    struct why why;

    while (line && argc < (int)COUNT_OF(argv) - 1)
        argv[argc++] = strsep(&line, " ");
    if (command_parse(&command, argc, argv, NULL) == COMMAND_GO_ON &&
        !server_flags_check(&given, "name", &why))
        require_printable(why.text);
}

static void try_keys(const char *bytes, size_t size)
{
    for (size_t used; (used = decode_input(bytes, size).length); bytes += used, size -= used)
        require(used <= size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *first = strndup((const char *)data, size);

    setlocale(LC_CTYPE, "C.UTF-8");
    try_keys((const char *)data, size);
    first[strcspn(first, "\n")] = '\0';
    for (const struct game *const *game = games; *game; game++)
        try_values(*game, first);
    try_options(first);
    free(first);
    for (const struct game *const *game = games; *game; game++) {
        struct rng rng = rng_seeded(1);
        struct why why;
        json_auto_t *settings = settings_complete(*game, NULL, &why);
        json_auto_t *setup = (*game)->roll_setup(settings, &rng, &why);
        struct referee *referee = referee_new(*game, settings, false, setup, &why);
        char *text = strndup((const char *)data, size), *rest = text;
        while (rest && referee_turn(referee) != NO_SEAT)
            try_action(referee, strsep(&rest, "\n"), &rng);
        free(text);
        free(referee);
    }
    return 0;
}
