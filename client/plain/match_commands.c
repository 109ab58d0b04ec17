/* The /commands of a match. */
#include "client/plain/command.h"
#include "common/memory.h"

bool command_check_sent(struct command_call *call, bool sent)
{
    if (!sent)
        call->why = call->match->error;
    return sent;
}

bool run_chat(struct command_call *call)
{
    return command_check_sent(call, client_match_chat(call->match, call->rest));
}

static bool set_muted(struct command_call *call, bool muted)
{
    if (!command_check_sent(call, client_match_mute(call->match, muted)))
        return false;
    say(muted ? "You no longer see your opponent's chat. /unmute undoes that."
              : "You see your opponent's chat again.");
    return true;
}

bool run_mute(struct command_call *call)
{
    return set_muted(call, true);
}

bool run_unmute(struct command_call *call)
{
    return set_muted(call, false);
}

bool run_bot(struct command_call *call)
{
    const struct game *game = call->match->game;
    struct bot_options options = BOT_OPTIONS_DEFAULT;

    if (!game)
        return refuse(&call->why, "only the creator of an open match can ask for a bot");
    const char *usual = call->console->app->preferences.games[game_index(game)].level;
    return bot_options_set_level(&options, game, *call->rest ? call->rest : usual, &call->why) &&
           command_check_sent(call, client_match_add_bot(call->match, &options));
}

bool run_board(struct command_call *call)
{
    if (call->match->ply < 0)
        return refuse(&call->why, "the match has not started");
    console_print_board(call->console);
    console_print_status(call->console);
    return true;
}

bool run_undo(struct command_call *call)
{
    struct console *console = call->console;
    const struct phrase cost = client_match_cost_of_taking_back(call->match);

    console->undo_warned = *cost.text && console->on_terminal && !console->undo_warned;
    if (console->undo_warned)
        say("%s Type /undo again to do it.", cost.text);
    return console->undo_warned || command_check_sent(call, client_match_take_back(call->match));
}

bool run_threats(struct command_call *call)
{
    static const char *const words[] = {"off", "on"};
    struct console *console = call->console;
    int on = *call->rest ? text_index(call->rest, words, COUNT_OF(words)) : !console->shows_threats;

    if (on < 0)
        return refuse(&call->why, "/threats takes on or off");
    console->shows_threats = on;
    console->threats_are_chosen = true;
    say("Warnings of threats are %s.", words[on]);
    console_print_threat(console);
    return true;
}

bool run_leave(struct command_call *call)
{
    const struct phrase cost = client_match_cost_of_leaving(call->match);

    say("You leave the match.%s%s", *cost.text ? " " : "", cost.text);
    console_set_match(call->console, NULL);
    if (!call->console->on_terminal)
        console_stop(call->console, EXIT_FAILURE);
    return true;
}

/* A challenge stands only while the user is in no match. */
bool run_decline(struct command_call *call)
{
    struct club *club = call->console->club;

    if (club && club_decline(club, NULL)) {
        say("You decline the challenge.");
        return true;
    }
    return call->match ? command_check_sent(call, client_match_decline(call->match))
                       : refuse(&call->why, "you are in no match");
}
