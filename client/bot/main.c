#include "client/bot/commands.h"
#include "common/os/process.h"
#include "common/text.h"

int main(int argc, char **argv)
{
    process_begin();
    if (argc > 1 && text_equal(argv[1], "arena"))
        return arena_command(argc - 1, argv + 1);
    if (argc > 1 && text_equal(argv[1], "serve"))
        return serve_command(argc - 1, argv + 1);
    if (argc > 1 && text_equal(argv[1], "feed"))
        return process_end(feed_command(argc - 1, argv + 1));
    if (argc > 1 && text_equal(argv[1], "review"))
        return process_end(review_command(argc - 1, argv + 1));
    if (argc > 1 && text_equal(argv[1], "puzzles"))
        return puzzles_command(argc - 1, argv + 1);
    return play_command(argc, argv);
}
