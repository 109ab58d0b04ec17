/* Who is there to be challenged, the challenges that come, and the list of tournaments. */
#include "client/app/tournament/tournament_words.h"
#include "client/app/words.h"
#include "client/plain/command.h"

#include <string.h>

static void say_people(const struct club *club)
{
    const json_t *person;
    size_t i;

    say(json_array_size(club->people) ? "Free to play; type /challenge and a name:"
                                      : "Nobody else is free to be challenged.");
    json_array_foreach (club->people, i, person)
        say("  %s: %s", words_player(person).text, club_words_games(person).text);
}

static void say_tournaments(const struct club *club)
{
    const json_t *listed;
    size_t i;

    say(json_array_size(club->tournaments)
            ? "Tournaments; type /join or /watch and a code:"
            : "There is no tournament. /tournament create makes one.");
    json_array_foreach (club->tournaments, i, listed)
        say("  %s  %s", json_text(listed, "tournament"), tournament_words_listed(listed).text);
}

static void on_news(void *context, enum club_news news)
{
    struct console *console = context;
    const struct club *club = console->club;
    const json_t *first = json_array_get(club->tournaments, 0);

    console_take_lines_soon(console);
    if (news == CLUB_WITHDRAWN)
        say("%s", club_words_challenge(club->withdrawn, true).text);
    if (news == CLUB_CHALLENGED) {
        size_t count = json_array_size(club->challenges);
        say("%s %s", club_words_challenge(json_array_get(club->challenges, count - 1), false).text,
            count == 1 ? "Type /accept or /decline."
                       : "/accept and /decline answer the oldest challenge first.");
        console_ring(console);
    }
    if (console->club_is_told || !club->people || !club->tournaments || console->match ||
        console->tournament)
        return;
    console->club_is_told = true;
    if (json_array_size(club->people))
        say_people(club);
    if (first && !json_is(first, "status", "finished"))
        say_tournaments(club);
}

static void open_club(struct console *console)
{
    club_close(console->club);
    console->club =
        console->on_terminal && !server_target_is_private(&console->server)
            ? club_open(console->app, &console->server, &console->who, on_news, console, NULL)
            : NULL;
}

void console_reopen_club(struct console *console)
{
    if (console->club)
        open_club(console);
}

bool console_club_is_coming(struct console *console)
{
    if (!console->club)
        open_club(console);
    return console->club && (!console->club->people || !console->club->tournaments);
}

static struct club *club_of(struct command_call *call)
{
    struct club *club = call->console->club;

    why_set(&call->why, "that needs a person at a terminal, on a shared server");
    return club;
}

bool run_people(struct command_call *call)
{
    const struct club *club = club_of(call);

    if (club)
        say_people(club);
    return club != NULL;
}

bool run_tournaments(struct command_call *call)
{
    const struct club *club = club_of(call);

    if (club)
        say_tournaments(club);
    return club != NULL;
}

bool run_challenge(struct command_call *call)
{
    struct club *club = club_of(call);
    size_t length = strcspn(call->rest, " ");
    const struct game *game =
        call->rest[length] ? game_find(text_format("%.*s", (int)length, call->rest).text, NULL)
                           : NULL;

    if (game)
        command_next_word(&call->rest);
    if (!*call->rest)
        return refuse(&call->why, "that needs a name; /people lists them");

    const json_t *person = club ? club_find(club, call->rest, &call->why) : NULL;
    return person && command_enter_match(call, club_challenge(club, person, game, &call->why));
}

bool run_accept(struct command_call *call)
{
    if (!call->console->club)
        return refuse(&call->why, "nobody is challenging you; /lobby makes you available");
    return command_enter_match(call, club_accept(call->console->club, &call->why));
}
