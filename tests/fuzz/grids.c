/* A grid's file. One that is accepted must start a match, and survive being written and read. */
#include "tests/fuzz/fuzz.h"

#include "client/app/files/grids.h"
#include "common/games/laserwars/wire.h"
#include "common/os/process.h"
#include "common/referee.h"

#include <stdio.h>
#include <unistd.h>

static void play_on(json_t *settings)
{
    struct rng rng = rng_seeded(1);
    struct why why;
    struct ply ply;
    json_auto_t *again = settings_complete(&laserwars_game, settings, &why);
    json_auto_t *setup = laserwars_game.roll_setup(settings, &rng, &why);
    struct referee *referee = referee_new(&laserwars_game, settings, false, setup, &why);

    require(referee && json_equal(settings, again));
    while (referee->ply < 8 && referee_play(referee, "rotate left", &rng, &ply, &why))
        ply_clear(&ply);
    free(referee);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int file = process_input(data, size, NULL);
    struct why why;
    char path[32];

    require(file >= 0);
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    json_t *grid = grid_load(&laserwars_game, path, &why);
    json_auto_t *given = json_pack("{so si}", "grid", grid, "mirror_energy", 100);
    json_auto_t *settings = given ? settings_complete(&laserwars_game, given, &why) : NULL;
    if (settings)
        play_on(settings);
    else
        require_printable(why.text);
    close(file);
    return 0;
}
