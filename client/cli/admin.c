#include "client/plain/admin.h"

#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/net/destination.h"
#include "common/memory.h"
#include "common/os/command_line.h"
#include "proto/request_host.h"

#include <stdlib.h>

enum { ACTIONS_MAX = 16 };

struct target_flags {
    const char *data, *server, *fingerprint, *host_key_file;
};

static bool find_server(const struct target_flags *given, struct server_target *server,
                        struct address *web, struct why *why)
{
    if (given->server) {
        if (!server_target_parse(given->server, server, why) ||
            !destination_expect(&server->address, given->fingerprint, why))
            return false;
        *web = server->address;
        web->port = web->is_web ? web->port : WEB_PORT;
        return server_target_read_host_key(server, given->host_key_file, why);
    }
    return connect_find_own_server(given->data, server, web, why);
}

/* The words after the action, as one text, so that a name or a sentence needs no quotes. */
static char *join_subject(const struct word_list *operands)
{
    char *text;
    size_t length;
    FILE *out = xopen_memstream(&text, &length);

    for (int i = 1; i < operands->count; i++)
        fprintf(out, "%s%s", i > 1 ? " " : "", operands->words[i]);
    fclose(out);
    return text;
}

static bool check_args(struct admin_args *args, const struct word_list *operands, struct why *why)
{
    const char *name = operands->count ? operands->words[0] : "who";

    args->action = admin_action_find(name);
    if (!args->action)
        return refuse(why, "there is no action '%s'", name);
    if (!admin_action_check(args->action, operands->count > 1, why))
        return false;
    if (args->minutes && !text_equal(name, "ban"))
        return refuse(why, "--minutes goes with ban");
    if ((args->winner || args->counts) && !text_equal(name, "end"))
        return refuse(why, "--winner and --counts go with end");
    args->minutes = args->minutes ? args->minutes : USUAL_BAN_MINUTES;
    return !args->json || text_equal(name, "who") || text_equal(name, "bans") ||
           refuse(why, "--json goes with who and bans");
}

int admin_command(struct app *app, int argc, char **argv)
{
    struct target_flags given = {0};
    struct admin_args args = {0};
    struct phrase usages[ACTIONS_MAX];
    struct command_entry summaries[ACTIONS_MAX] = {0};
    const struct flag flags[] = {
        {"minutes", "N", "how long a ban lasts (default 60)", .number = &args.minutes, 1,
         BAN_MINUTES_MAX},
        {"winner", "WHO", "of the match that you end: a name, or the seat 0 or 1 (default: nobody)",
         .text = &args.winner},
        {"counts", NULL, "put that result in the records; with no winner it is a draw",
         .on = &args.counts},
        {"json", NULL, "print a list as JSON Lines", .on = &args.json},
        {"data", "DIR", "the server's data folder, if it is not the usual one",
         .text = &given.data},
        {"server", "HOST[:PORT]", "a server on another machine, or its web link",
         .text = &given.server},
        FINGERPRINT_FLAG(given.fingerprint),
        {"host-key", "FILE", "a copy of that server's host.key", .text = &given.host_key_file},
        {0},
    };
    const struct command_line command = {
        "highwave admin",
        "[COMMAND] [OPTION]...",
        "Moderates a server that you host, and finds one on this machine by itself. A PERSON "
        "is a number that 'who' shows, or else a name.",
        "highwave admin ban mallory --minutes 120",
        flags,
        .max_operands = ARGUMENTS_MAX,
        .commands = summaries,
    };
    struct word_list operands;
    struct server_target server;
    struct why why;

    for (int i = 0; admin_actions[i].name && i < ACTIONS_MAX - 1; i++) {
        const struct admin_action *action = &admin_actions[i];
        usages[i] = text_format("%s %s", action->name, action->subject ? action->subject : "");
        summaries[i] = (struct command_entry){usages[i].text, action->help};
    }
    int status = command_parse(&command, argc, argv, &operands);
    if (status != COMMAND_GO_ON)
        return status;
    if (!check_args(&args, &operands, &why))
        return command_misuse(&command, "%s", why.text);
    if (!given.server != !given.host_key_file || (given.server && given.data))
        return command_misuse(&command, "give --data, or else both --server and --host-key");
    if (given.fingerprint && !given.server)
        return command_misuse(&command, "--fingerprint needs --server");

    char *subject = join_subject(&operands);
    args.subject = subject;
    bool ok = find_server(&given, &server, &args.web, &why) && admin_run(app, &server, &args, &why);
    free(subject);
    return ok ? EXIT_SUCCESS : command_failure(&why);
}
