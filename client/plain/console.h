/* What the files of the plain client share. */
#pragma once

#include "client/app/club.h"
#include "client/plain/plain.h"
#include "client/plain/print.h"
#include "proto/frame.h"

/* The steps of passing the keyboard between two people in a game with secrets. */
enum handover_step { HANDOVER_NONE, HANDOVER_HIDE, HANDOVER_SHOW };

enum tournament_list { LIST_NONE, LIST_CROSS_TABLE, LIST_MATCHES };

enum { LEADERS = 10 }; /* the standings that are printed unasked */

struct console {
    struct app *app;
    struct server_target server;
    struct seat_plan who;
    bool on_terminal; /* a person is typing: take /commands at any time, and stay after a match */
    bool one_request; /* exit once the one request is answered */
    int status;
    bool stopped;

    struct framer input;
    bool input_ended;
    struct event *readable, *take_lines, *catch_up;

    struct client_match *match;
    int board_ply; /* the ply whose board was printed last */
    enum handover_step handover;
    bool wait_announced;
    bool match_is_done;                     /* all of it has been printed */
    bool shows_threats, threats_are_chosen; /* without a choice, each match decides */
    bool undo_warned; /* the cost of taking back was shown, so the next /undo does it */

    struct lobby *lobby;                 /* opened on first use */
    struct list_matches_request matches; /* the list on show, if it has a limit */
    struct list_players_request players; /* likewise */
    int next_page;                       /* where /more goes on, or 0 */
    struct own_matches *own_matches;     /* of a person who has looked at the lobby */
    json_t *own_told;                    /* by code, those that were mentioned */
    char listed_player[NAME_SIZE];
    bool lists_every_game;
    struct lan_search *search;

    struct club *club; /* once a person has looked at a shared server's lobby */
    bool club_is_told; /* they have heard who and what is there */
    struct client_tournament *tournament;
    struct phrase told_stage; /* what was last said of it, so that only news is printed */
    double told_points;
    bool told_link_down, enters_once_recorded;
    enum tournament_list awaited_list; /* until all matches are here */

    bool quit_warned; /* the cost of quitting was shown, so the next attempt quits */
};

/* console.c */
void console_stop(struct console *console, int status);
void console_take_lines_soon(struct console *console);
void console_quit(struct console *console);
void console_ring(const struct console *console); /* only for a person who has the sound on */
void console_say_how_to_continue(const struct client_match *match);
bool console_offer_record(const struct console *console, const struct server_target *server);

/* Reports an error. With `one_request` it also ends the console with a failure. */
void console_report_error(struct console *console, const struct why *why);

/* match.c. Setting a match, or NULL, closes the previous one. */
void console_set_match(struct console *console, struct client_match *match);
void console_take_line(struct console *console, const char *line);
void console_hand_over(struct console *console);
void console_catch_up(struct console *console); /* once a burst of messages has ended */
void console_print_board(struct console *console);
void console_print_status(struct console *console);
void console_print_help(struct console *console);
void console_print_threat(struct console *console);

/* commands.c. A command may be typed with or without its slash. */
bool commands_include(const char *line);
bool commands_need_club(const char *line);
void commands_run(struct console *console, char *line);
void commands_list(struct console *console);

/* club.c. The first opens it if need be, and says whether its lists are still awaited. The second
 * connects an open one again, for a new name or server. */
bool console_club_is_coming(struct console *console);
void console_reopen_club(struct console *console);

/* tournament.c. Setting one closes the previous one; NULL does nothing, and gives false. */
bool console_set_tournament(struct console *console, struct client_tournament *tournament);
void console_close_tournament(struct console *console);
void console_follow_tournament(struct console *console); /* prints its news, between matches */
void say_standings(const struct client_tournament *tournament, size_t most);
void say_tournament_link(const struct client_tournament *tournament, bool as_qr);

/* lists.c */
void lists_matches(struct console *console, enum match_status status);
void lists_more(struct console *console);
void lists_records(struct console *console, const struct records_request *request);

/* invitation.c */
void invitation_print(const struct hosting *hosting, const char *code);
void invitation_print_qr(const struct hosting *hosting, const char *code);
void say_qr(const char *link);
