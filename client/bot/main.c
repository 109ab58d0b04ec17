#include "client/bot/commands.h"

#include <signal.h>
#include <string.h>

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    return play_command(argc, argv);
}
