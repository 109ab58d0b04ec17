/* highwave-bot puzzles: its arguments and its output. */
#include "client/bot/commands.h"
#include "client/bot/strategy.h"
#include "common/os/command_line.h"
#include "common/os/secret.h"
#include "common/text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static int print_puzzles(const struct game *game, int count, int moves, struct rng rng)
{
    struct why why;

    for (int i = 0; i < count; i++) {
        json_auto_t *puzzle = strategy_of(game)->puzzle(moves, &rng);
        json_dumpf(puzzle, stdout, JSON_COMPACT);
        if (putchar('\n') != EOF && fflush(stdout) == 0)
            continue;
        why_set(&why, "a puzzle could not be written: %s", strerror(errno));
        return command_failure(&why);
    }
    return EXIT_SUCCESS;
}

int puzzles_command(int argc, char **argv)
{
    const char *name = NULL, *seed_text = NULL;
    int count = 1, moves = 2;
    const struct flag flags[] = {
        {"game", "GAME", "blindsearch or laserwars", .text = &name},
        {"count", "N", "how many puzzles (default 1)", .number = &count, .max = INT_MAX},
        {"moves", "M",
         "1, 2 (the default) or 3. Laserwars: red wins with its Mth move. BlindSearch: it takes "
         "at least M + 1 clues to find the shot",
         .number = &moves, .min = 1, .max = PUZZLE_MOVES_MAX},
        {"seed", "N", "the same seed gives the same puzzles", .text = &seed_text},
        {0},
    };
    const struct command_line command = {
        "highwave-bot puzzles",
        "--game GAME [OPTION]...",
        "Makes puzzles, and prints each as a line of JSON. In Laserwars exactly one first move "
        "wins. In BlindSearch a shot at exactly one square is sure to hit.",
        "highwave-bot puzzles --game laserwars --count 10 --moves 2",
        flags,
    };
    struct why why;
    long seed = 0;
    int status = command_parse(&command, argc, argv, NULL);

    if (status != COMMAND_GO_ON)
        return status;
    if (!name)
        return command_misuse(&command, "give the game with --game GAME");
    if (seed_text && !text_to_typed_long(seed_text, LONG_MIN, LONG_MAX, &seed))
        return command_misuse(&command, "--seed takes a whole number, not '%.40s'", seed_text);

    const struct game *game = game_find(name, &why);
    if (!game)
        return command_misuse(&command, "%s", why.text);
    return print_puzzles(game, count, moves, seed_text ? rng_seeded((uint64_t)seed) : secret_rng());
}
