#include "server/bot_process.h"

#include "common/os/descriptor.h"
#include "common/os/process.h"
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

void bot_process_lower_priority(pid_t bot)
{
    setpriority(PRIO_PROCESS, (id_t)bot, getpriority(PRIO_PROCESS, 0) + NICER_BY);
}

static bool spawn(const struct match *match, int seat, int socket, struct why *why)
{
    const struct bot_options *bot = &match->record.seats[seat].bot;
    const char *const names[] = {"think-ms", "lookahead", "skill"};
    const int values[] = {bot->think_ms, bot->lookahead, bot->skill};
    char *program = process_sibling(PROGRAM), flags[3][32];
    const char *argv[10] = {program,   "--stdio", "--match", match->record.code,
                            "--level", bot->level};

    for (int i = 0, count = 6; i < 3; i++) {
        snprintf(flags[i], sizeof flags[i], "--%s=%d", names[i], values[i]);
        if (values[i] != BOT_UNSET)
            argv[count++] = flags[i];
    }
    pid_t child =
        process_start(argv, (struct child_streams){socket, CHILD_NULL, CHILD_INHERIT}, why);
    if (child > 0)
        bot_process_lower_priority(child);
    free(program);
    return child > 0;
}

struct connection *bot_process_start(const struct match *match, int seat, struct why *why)
{
    int ends[2];

    if (!socket_open_pair(ends)) {
        why_set(why, "cannot start a bot: %s", strerror(errno));
        return NULL;
    }
    bool started = spawn(match, seat, ends[1], why);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
        return NULL;
    }
    struct connection *bot = tcp_adopt_own_bot(match->server, ends[0]);
    bot_cap_hold(match, bot);
    return bot;
}
