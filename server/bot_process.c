#include "server/bot_process.h"

#include "common/os/descriptor.h"
#include "server/bot_cap.h"
#include "server/tcp.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NICER_BY = 10 };

static const char PROGRAM[] = "highwave-bot";

const char *const own_bot_names[SEATS] = {"admiral", "captain"};

bool bot_process_is_installed(void)
{
    char *program = process_sibling(PROGRAM);
    bool installed = *program != '/' || access(program, X_OK) == 0;

    free(program);
    return installed;
}

pid_t bot_process_spawn(const char *const arguments[BOT_ARGUMENTS_MAX],
                        struct child_streams streams, struct why *why)
{
    char *program = process_sibling(PROGRAM);
    const char *argv[BOT_ARGUMENTS_MAX + 2] = {program};

    memcpy(argv + 1, arguments, BOT_ARGUMENTS_MAX * sizeof *arguments);
    pid_t child = process_start(argv, streams, why);
    if (child > 0)
        setpriority(PRIO_PROCESS, (id_t)child, getpriority(PRIO_PROCESS, 0) + NICER_BY);
    free(program);
    return child;
}

static bool spawn_for_seat(const struct match *match, int seat, int socket, struct why *why)
{
    const struct bot_options *bot = &match->record.seats[seat].bot;
    const char *const names[] = {"think-ms", "lookahead", "skill"};
    const int values[] = {bot->think_ms, bot->lookahead, bot->skill};
    const struct child_streams streams = {socket, CHILD_NULL, CHILD_INHERIT};
    const char *arguments[BOT_ARGUMENTS_MAX] = {"--stdio", "--match", match->record.code, "--level",
                                                bot->level};
    char flags[3][32];

    for (int i = 0, count = 5; i < 3; i++) {
        snprintf(flags[i], sizeof flags[i], "--%s=%d", names[i], values[i]);
        if (values[i] != BOT_UNSET)
            arguments[count++] = flags[i];
    }
    return bot_process_spawn(arguments, streams, why) > 0;
}

struct connection *bot_process_start(const struct match *match, int seat, struct why *why)
{
    int ends[2];

    if (!socket_open_pair(ends)) {
        why_set(why, "cannot start a bot: %s", strerror(errno));
        return NULL;
    }
    bool started = spawn_for_seat(match, seat, ends[1], why);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
        return NULL;
    }
    struct connection *bot = tcp_adopt_own_bot(match->server, ends[0]);
    bot_cap_hold(match, bot);
    return bot;
}
