/* What the files of the plain client share. */
#pragma once

#include "client/app/lobby.h"
#include "client/plain/plain.h"
#include "proto/frame.h"

/* Between the turns of two people who share a terminal and have secrets. */
enum handover { HANDOVER_NONE, HANDOVER_HIDE, HANDOVER_SHOW };

struct console {
    struct app *app;
    struct server_target server;
    struct seat_plan who;
    bool on_terminal; /* a person is typing: take /commands at any time, and stay after a match */
    bool one_request; /* end when it is answered */
    int status;
    bool stopped;

    struct framer input;
    bool input_ended;
    struct event *readable, *take_lines, *catch_up;

    struct client_match *match;
    int board_ply; /* the last that was drawn */
    enum handover handover;
    bool invited;

    struct lobby *lobby;                 /* opened on first use */
    struct list_matches_request matches; /* the list on show, if it has a limit */
    struct list_players_request players; /* likewise */
    int next_page;                       /* where /more goes on, or 0 */
    char past_of[NAME_SIZE];
    bool lists_every_game;
    struct lan_search *search;
    bool warned; /* of what quitting costs; the next attempt goes through */
};

/* console.c */
void console_stop(struct console *console, int status);
void console_take_lines_soon(struct console *console);
void console_quit(struct console *console);
void console_say_how_to_continue(const struct client_match *match);

/* A line of output, made safe whatever went into it. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);
void say_and_free(char *line);

/* Says why something could not be done. With `one_request` that is the end. */
void console_complain(struct console *console, const struct why *why);

/* match.c. A NULL match only closes the one that is there. */
void console_sit(struct console *console, struct client_match *match);
void console_take_line(struct console *console, const char *line);
void console_hand_over(struct console *console);
void console_catch_up(struct console *console); /* what is said only once the news has paused */
void console_print_board(struct console *console);
void console_print_status(struct console *console);
void console_print_help(struct console *console);

/* commands.c. The line is without its slash. */
void commands_run(struct console *console, char *line);
void commands_list(void);

/* lists.c */
void lists_matches(struct console *console, enum match_status status);
void lists_more(struct console *console);
void lists_records(struct console *console, const struct records_request *request);

/* invitation.c */
void invitation_print(const struct hosting *hosting, const char *code);
void invitation_print_qr(const struct hosting *hosting, const char *code);
