#include "client/app/tournament/tournament_words.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/results.h"
#include "client/net/destination.h"
#include "common/memory.h"
#include "common/text.h"
#include "proto/request_tournament.h"

#include <stdlib.h>

struct tournament_args {
    struct results_flags source;
    const char *name, *level;
    struct word_list settings;
    int games, minutes, no_show_seconds;
    bool private;

    const struct verb *verb;
    const char *subject, *entrant; /* the words after the verb */
    char code[MATCH_CODE_SIZE];
};

typedef bool verb_runner(struct results_source *source, const struct tournament_args *args,
                         struct why *why);

struct verb {
    const char *name, *usage, *help;
    int operands;
    verb_runner *run;
    enum request_type request; /* of one that needs the host; else 0 */
};

static bool list(struct results_source *source, const struct tournament_args *args, struct why *why)
{
    json_auto_t *tournaments = results_tournaments(source, why);

    if (tournaments)
        results_print_tournaments(tournaments, results_flags_format(&args->source));
    return tournaments;
}

static bool show(struct results_source *source, const struct tournament_args *args, struct why *why)
{
    json_auto_t *tournament = results_tournament(source, args->code, why);

    if (tournament && text_equal(args->verb->name, "matches"))
        results_print_matches(tournament, results_flags_format(&args->source));
    else if (tournament)
        results_print_standings(tournament, results_flags_format(&args->source));
    return tournament;
}

static bool create(struct results_source *source, const struct tournament_args *args,
                   struct why *why)
{
    json_auto_t *settings = json_object();
    const struct create_tournament_request request = {game_find(args->subject, why),
                                                      args->minutes ? FORMAT_TIMED
                                                                    : FORMAT_ROUND_ROBIN,
                                                      args->name,
                                                      .settings = settings,
                                                      .games = args->games,
                                                      .minutes = args->minutes,
                                                      .no_show_seconds = args->no_show_seconds,
                                                      .private = args->private};
    bool ok = request.game;

    for (int i = 0; ok && i < args->settings.count; i++)
        ok = settings_assign(settings, request.game, args->settings.words[i], why);

    json_auto_t *created =
        ok ? results_ask(source, create_tournament_request_write(request), why) : NULL;
    if (created)
        puts(text_format("%s", json_text(created, "tournament")).text);
    return created;
}

static json_t *organizer_request(const struct tournament_args *args,
                                 struct tournament_request asked, const json_t *tournament,
                                 struct why *why)
{
    const struct game *game = game_find(json_text(tournament, "game"), why);
    struct add_bot_request bot = {BOT_OPTIONS_DEFAULT, .name = args->name};

    why_set(why, "the name is not UTF-8 text");
    if (args->verb->request == REQUEST_ADD_ENTRANT)
        return !game ||
                       (args->level && !bot_options_set_level(&bot.options, game, args->level, why))
                   ? NULL
                   : add_entrant_request_write(asked, bot);
    if (args->entrant && !(asked.entrant = tournament_find_entrant(tournament, args->entrant, why)))
        return NULL;
    return tournament_request_write(args->verb->request, asked);
}

static bool organize(struct results_source *source, const struct tournament_args *args,
                     struct why *why)
{
    const struct tournament_request get = {args->code, .limit = 1};
    const struct tournament_request asked = {args->code,
                                             .host_key = source->lobby->server.host_key};
    json_auto_t *before =
        results_ask(source, tournament_request_write(REQUEST_GET_TOURNAMENT, get), why);
    json_t *request = before ? organizer_request(args, asked, before, why) : NULL;
    json_auto_t *after = request ? results_ask(source, request, why) : NULL;

    return after && show(source, args, why);
}

static const struct verb verbs[] = {
    {"list", "list", "the tournaments (the default)", 0, list},
    {"show", "[show] CODE", "the standings and the cross table", 1, show},
    {"matches", "matches CODE", "every match and its result", 1, show},
    {"create", "create GAME", "open one, and print its code", 1, create, REQUEST_CREATE_TOURNAMENT},
    {"add", "add CODE", "enter the computer", 1, organize, REQUEST_ADD_ENTRANT},
    {"remove", "remove CODE NAME", "take an entrant out", 2, organize, REQUEST_REMOVE_ENTRANT},
    {"start", "start CODE", "begin pairing", 1, organize, REQUEST_START_TOURNAMENT},
    {"end", "end CODE", "end it early", 1, organize, REQUEST_FINISH_TOURNAMENT},
};

static bool check_options(const struct tournament_args *args, struct why *why)
{
    enum request_type request = args->verb->request;

    if (request != REQUEST_CREATE_TOURNAMENT && (args->games || args->minutes || args->private ||
                                                 args->no_show_seconds || args->settings.count))
        return refuse(why, "--games, --minutes, --no-show, --private and --set go with create");
    if (request != REQUEST_ADD_ENTRANT &&
        (args->level || (args->name && request != REQUEST_CREATE_TOURNAMENT)))
        return refuse(why, "--level goes with add, and --name with add or create");
    if (args->games && args->minutes)
        return refuse(why, "--games is for a round robin, and --minutes for a timed one");
    if (request && args->source.server && !args->source.host_key_file)
        return refuse(why, "%s is for the server's host, so --server needs --host-key",
                      args->verb->name);
    return results_flags_check(&args->source, why);
}

/* A first word that is no verb is a code. A link names the server too. */
static bool read_args(struct tournament_args *args, const struct word_list *operands,
                      struct why *why)
{
    int first = 0;

    args->verb = &verbs[operands->count > 0];
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        if (text_equal(verb->name, operands->words[0])) {
            args->verb = verb;
            first = 1;
        }
    }
    if (operands->count - first != args->verb->operands)
        return refuse(why, "expected '%s'", args->verb->usage);
    args->subject = operands->words[first];
    args->entrant = operands->words[first + 1];
    if (!args->subject || args->verb->run == create)
        return check_options(args, why);
    if (destination_is_url(args->subject) && !args->source.server && !args->source.data)
        args->source.server = args->subject;
    return destination_parse_code(args->subject, args->code, why) && check_options(args, why);
}

static bool run(struct app *app, struct tournament_args args, struct why *why)
{
    bool is_local = !args.source.server, is_unnamed = is_local && !args.source.data;
    char *hosted = is_unnamed && !args.verb->request ? results_own_folder("server") : NULL;
    struct results_source source = {0};
    struct server_target server;
    struct address web;
    bool ok;

    if (is_local && args.verb->request) {
        ok = connect_find_own_server(args.source.data, &server, &web, why) &&
             results_of_server(app, &server, &source, why);
    } else if (is_unnamed && !hosted) {
        ok = refuse(why, "nothing has been hosted on this computer; give --server or --data");
    } else {
        args.source.data = hosted ? hosted : args.source.data;
        ok = results_flags_open(app, &args.source, &source, why);
    }
    ok = ok && args.verb->run(&source, &args, why);
    if (!ok && source.lobby && source.lobby->server.revision == 1)
        why_set(why, TOO_OLD_FOR_TOURNAMENTS);
    results_close(&source);
    free(hosted);
    return ok;
}

int tournament_command(struct app *app, int argc, char **argv)
{
    struct tournament_args args = {0};
    struct command_entry summaries[COUNT_OF(verbs) + 1] = {0};
    const struct flag flags[] = {
        RESULTS_FLAGS(args.source),
        {"name", "NAME", "of a new tournament, or of the computer", .text = &args.name},
        {"games", "N", "create: matches for each pair of a round robin (default 1)",
         .number = &args.games, 1, TOURNAMENT_GAMES_MAX},
        {"minutes", "N", "create: a timed one of that length", .number = &args.minutes, 1,
         TOURNAMENT_MINUTES_MAX},
        {"no-show", "SECONDS", "create: how long others wait for someone (default 120)",
         .number = &args.no_show_seconds, 1, NO_SHOW_SECONDS_MAX},
        {"set", "NAME=VALUE", "create: a setting of the game", .list = &args.settings},
        {"private", NULL, "create: leave it out of the lobby", .on = &args.private},
        {"level", "LEVEL", "add: random, easy, medium, hard or best (the default)",
         .text = &args.level},
        {0},
    };
    const struct command_line command = {
        "highwave tournament",
        "[COMMAND] [OPTION]...",
        "Prints the results of tournaments, and runs them on a server that you host. A link may "
        "stand for a CODE and its server. To play in one, use 'highwave join'.",
        "highwave tournament K7QX2M --csv",
        flags,
        .max_operands = 3,
        .commands = summaries,
    };
    struct word_list operands;
    struct why why;

    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        summaries[i] = (struct command_entry){verbs[i].usage, verbs[i].help};
    int status = command_parse(&command, argc, argv, &operands);
    if (status != COMMAND_GO_ON)
        return status;
    if (!read_args(&args, &operands, &why))
        return command_misuse(&command, "%s", why.text);
    return run(app, args, &why) ? EXIT_SUCCESS : command_failure(&why);
}
