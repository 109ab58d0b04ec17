/* /admin, which is `highwave admin` for the server that this program hosts. */
#include "client/app/hosting.h"
#include "client/app/moderation.h"
#include "client/plain/admin.h"
#include "client/plain/command.h"
#include "common/memory.h"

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

static bool read_flags(struct admin_order *order, char *line, struct why *why)
{
    const char *minutes =
        text_equal(order->action->name, "ban") ? take_flag(line, " --minutes") : NULL;
    long number = USUAL_BAN_MINUTES;

    if (minutes && !text_to_typed_long(minutes, 1, BAN_MINUTES_MAX, &number))
        return refuse(why, "--minutes takes a number from 1 to %d", BAN_MINUTES_MAX);
    order->minutes = (int)number;
    if (text_equal(order->action->name, "end")) {
        char *counts = strstr(line, " --counts");
        if ((order->counts = counts != NULL))
            memmove(counts, counts + strlen(" --counts"), strlen(counts + strlen(" --counts")) + 1);
        order->winner = take_flag(line, " --winner");
    }
    order->subject = line;
    return admin_action_check(order->action, *line != '\0', why);
}

/* On a loop of its own, since the app's is what is calling. */
static bool run_aside(const struct app *app, const struct admin_order *order, struct why *why)
{
    struct app aside = {.base = allocated(event_base_new()), .hosting = app->hosting};
    bool ok = admin_run(&aside, &app->hosting->server, order, why);

    link_free_base(aside.base);
    return ok;
}

bool run_admin(struct command_call *call)
{
    const struct hosting *hosting = call->console->app->hosting;
    const char *name = command_next_word(&call->rest);
    struct admin_order order = {admin_action_find(name)};

    if (!hosting)
        return refuse(&call->why, "this program is not hosting; use `highwave admin`");
    if (order.action) {
        struct server_target page;
        server_target_parse(hosting_web_link(hosting, NULL).text, &page, NULL);
        order.web = page.address;
        return read_flags(&order, call->rest, &call->why) &&
               run_aside(call->console->app, &order, &call->why);
    }
    if (!text_equal(name, "tv")) {
        say_actions_of_host();
        return true;
    }
    say_qr(hosting_web_link(hosting, "tv").text);
    say(MODERATION_BIG_SCREEN_HELP);
    return true;
}
