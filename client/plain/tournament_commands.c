/* /tournament and /standings. */
#include "client/app/tournament/tournament_words.h"
#include "client/plain/command.h"
#include "common/memory.h"
#include "common/os/clock.h"

#include <string.h>

/* A name may have spaces, so it takes the rest of the line. */
static bool take_word(struct tournament_plan *plan, char **rest, struct why *why)
{
    if (strncmp(*rest, "name=", strlen("name=")) == 0) {
        const char *name = *rest + strlen("name=");
        *rest += strlen(*rest);
        return tournament_plan_set(plan, "name", name, why);
    }

    char *word = command_next_word(rest), *equals = strchr(word, '=');
    int format = text_index(word, tournament_format_names, FORMATS);
    if (format >= 0) {
        plan->format = (enum tournament_format)format;
        return true;
    }
    if (!equals)
        return refuse(why, "expected round_robin, timed or NAME=VALUE, not '%s'", word);
    *equals = '\0';
    return tournament_plan_set(plan, word, equals + 1, why);
}

static bool create(struct command_call *call)
{
    struct console *console = call->console;
    const struct game *game =
        *call->rest ? game_find(command_next_word(&call->rest), &call->why) : games[0];
    struct tournament_plan plan;
    bool ok = true;

    if (!game)
        return false;
    if (server_target_is_private(&console->server))
        return refuse(&call->why, "nobody else plays on this server; try /servers");
    tournament_plan_init(&plan, game);
    while (ok && *call->rest)
        ok = take_word(&plan, &call->rest, &call->why);
    ok = ok && console_set_tournament(console,
                                      client_tournament_create(console->app, &console->server,
                                                               &plan, &console->who, &call->why));
    tournament_plan_clear(&plan);
    return ok;
}

static bool add(struct command_call *call)
{
    struct client_tournament *tournament = call->console->tournament;
    const struct game *game = game_find(json_text(tournament->state, "game"), &call->why);
    struct bot_options options = BOT_OPTIONS_DEFAULT;

    if (!game || (*call->rest && !bot_options_set_level(&options, game, call->rest, &call->why)))
        return false;
    client_tournament_add_computer(tournament, &options);
    return true;
}

static bool remove_entrant(struct command_call *call)
{
    struct client_tournament *tournament = call->console->tournament;
    int entrant = tournament_find_entrant(tournament->state, call->rest, &call->why);

    if (entrant)
        client_tournament_remove(tournament, entrant);
    return entrant;
}

static bool await_list(struct console *console, enum tournament_list list)
{
    console->awaited_list = list;
    client_tournament_want_all_matches(console->tournament, true);
    return true;
}

static bool cross_table(struct command_call *call)
{
    return await_list(call->console, LIST_CROSS_TABLE);
}

static bool matches(struct command_call *call)
{
    return await_list(call->console, LIST_MATCHES);
}

static bool show_link(struct command_call *call)
{
    say_tournament_link(call->console->tournament, true);
    return true;
}

static bool leave(struct command_call *call)
{
    say("You no longer follow the tournament. %s",
        client_tournament_cost_of_leaving(call->console->tournament).text);
    console_close_tournament(call->console);
    return true;
}

static const struct verb {
    const char *name, *operands, *help;
    command_runner *run;
    void (*request)(struct client_tournament *tournament); /* for one that has no operands */
} verbs[] = {
    {"create", "GAME [timed] [NAME=VALUE]...",
     "games, minutes, no_show_seconds, play, private, a setting, and last of all name", create},
    {"enter", "", "enter it, come back, or return to your match", NULL, client_tournament_enter},
    {"pause", "", "be paired no more until you come back", NULL, client_tournament_pause},
    {"withdraw", "", "give up your place; your results stand", NULL, client_tournament_withdraw},
    {"table", "", "the cross table", cross_table},
    {"matches", "", "each match, with the code to /watch", matches},
    {"link", "", "how others enter, with the QR code", show_link},
    {"leave", "", "stop following it", leave},
    {"start", "", "as the organizer: start it", NULL, client_tournament_start},
    {"add", "[LEVEL]", "as the organizer: add the computer (default best)", add},
    {"remove", "NAME", "as the organizer: remove an entrant", remove_entrant},
    {"end", "", "as the organizer: end it early", NULL, client_tournament_finish},
};

static bool follows_one(struct command_call *call)
{
    const struct client_tournament *tournament = call->console->tournament;

    return (tournament && tournament->state) ||
           refuse(&call->why, "you follow no tournament; /tournaments lists them");
}

bool run_tournament(struct command_call *call)
{
    const char *name = command_next_word(&call->rest);

    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        if (!*name)
            say("/tournament %s %-*s %s", verb->name, 16 - (int)strlen(verb->name), verb->operands,
                verb->help);
        if (strcasecmp(verb->name, name) != 0)
            continue;
        if (verb->run != create && !follows_one(call))
            return false;
        if (verb->run)
            return verb->run(call);
        verb->request(call->console->tournament);
        return true;
    }
    return !*name ||
           refuse(&call->why, "/tournament has no '%s'; type it alone for the list", name);
}

bool run_standings(struct command_call *call)
{
    const struct client_tournament *tournament = call->console->tournament;

    if (!follows_one(call))
        return false;
    say_standings(tournament, SIZE_MAX);
    say("%s", tournament_words_tie_breaks(tournament->state).text);
    say("%s", tournament_words_next(tournament, clock_ms()).text);
    return true;
}
