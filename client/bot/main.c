#include "client/bot/commands.h"
#include "common/text.h"

#include <signal.h>

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    if (argc > 1 && text_equal(argv[1], "arena"))
        return arena_command(argc - 1, argv + 1);
    if (argc > 1 && text_equal(argv[1], "review"))
        return review_command(argc - 1, argv + 1);
    return play_command(argc, argv);
}
