/* /admin, which is `highwave admin` for the server that this program hosts. */
#include "client/app/hosting.h"
#include "client/app/moderation.h"
#include "client/plain/admin.h"
#include "client/plain/command.h"
#include "common/memory.h"
#include "common/os/loop.h"

#include <string.h>

static void say_actions_of_host(void)
{
    for (const struct admin_action *action = admin_actions; action->name; action++)
        say("/admin %s %-*s %s", action->name, 20 - (int)strlen(action->name),
            action->subject ? action->subject : "", action->help);
    say("/admin %-21s %s", "tv", "the link for the big screen");
}

/* Cuts " --NAME" and all that follows off the line, and gives what follows it; or NULL. */
static char *take_flag(char *line, const char *flag)
{
    char *found = strstr(line, flag);

    if (!found)
        return NULL;
    *found = '\0';
    found += strlen(flag);
    return found + strspn(found, " =");
}

static bool read_flags(struct admin_args *args, char *line, struct why *why)
{
    const char *minutes =
        text_equal(args->action->name, "ban") ? take_flag(line, " --minutes") : NULL;
    long number = USUAL_BAN_MINUTES;

    if (minutes && !text_to_typed_long(minutes, 1, BAN_MINUTES_MAX, &number))
        return refuse(why, "--minutes takes a number from 1 to %d", BAN_MINUTES_MAX);
    args->minutes = (int)number;
    if (text_equal(args->action->name, "end")) {
        char *counts = strstr(line, " --counts");
        if ((args->counts = counts != NULL))
            memmove(counts, counts + strlen(" --counts"), strlen(counts + strlen(" --counts")) + 1);
        args->winner = take_flag(line, " --winner");
    }
    args->subject = line;
    return admin_action_check(args->action, *line != '\0', why);
}

/* The app's loop is what is calling. */
static bool run_on_own_loop(const struct app *app, const struct admin_args *args, struct why *why)
{
    struct app aside = {.base = allocated(event_base_new()), .hosting = app->hosting};
    bool ok = admin_run(&aside, &app->hosting->server, args, why);

    loop_free(aside.base);
    return ok;
}

bool run_admin(struct command_call *call)
{
    const struct hosting *hosting = call->console->app->hosting;
    const char *name = command_next_word(&call->rest);
    struct admin_args args = {admin_action_find(name)};

    if (!hosting)
        return refuse(&call->why, "this program is not hosting; use `highwave admin`");
    if (args.action) {
        struct server_target page;
        server_target_parse(hosting_web_link(hosting, NULL).text, &page, NULL);
        args.web = page.address;
        return read_flags(&args, call->rest, &call->why) &&
               run_on_own_loop(call->console->app, &args, &call->why);
    }
    if (!text_equal(name, "tv")) {
        say_actions_of_host();
        return true;
    }
    say_qr(hosting_web_link(hosting, "tv").text);
    say(MODERATION_BIG_SCREEN_HELP);
    return true;
}
