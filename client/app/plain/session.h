/* What the files of the plain client share. */
#pragma once

#include "client/app/lobby.h"
#include "client/app/plain/plain.h"
#include "proto/frame.h"

/* Between the turns of two people who share a terminal and have secrets. */
enum handover { HANDOVER_NONE, HANDOVER_HIDE, HANDOVER_SHOW };

struct session {
    struct app *app;
    struct venue venue;
    struct seat_plan who;
    bool on_terminal; /* a person is typing: take /commands at any time, and stay after a match */
    bool one_request; /* end when it is answered */
    int status;
    bool stopped;

    struct framer input;
    bool input_ended;
    struct event *readable, *take_lines, *catch_up;

    struct table *table;
    int board_ply; /* the last that was drawn */
    enum handover handover;
    bool invited;

    struct lobby *lobby; /* opened on first use */
    json_t *listing;     /* the request for the list of matches on show, or NULL */
    json_t *next_page;   /* the request that /more makes, or NULL */
    char past_of[NAME_SIZE];
    const struct game *const *games_to_list;
    struct search *search;
    bool warned; /* of what quitting costs; the next attempt goes through */
};

/* session.c */
void session_stop(struct session *session, int status);
void session_take_lines_soon(struct session *session);
void session_quit(struct session *session);
void session_say_how_to_continue(const struct table *table);

/* A line of output, made safe whatever went into it. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);
void say_and_free(char *line);

/* Says why something could not be done. With `one_request` that is the end. */
void session_complain(struct session *session, const struct why *why);

/* match.c. A NULL table only closes the one that is there. */
void match_sit(struct session *session, struct table *table);
void match_take_line(struct session *session, const char *line);
void match_hand_over(struct session *session);
void match_catch_up(struct session *session); /* what is said only once the news has paused */
void match_print_board(struct session *session);
void match_print_status(struct session *session);
void match_print_help(struct session *session);

/* commands.c. The line is without its slash. */
void commands_run(struct session *session, char *line);
void commands_list(void);

/* lists.c */
void lists_matches(struct session *session, const char *status);
void lists_more(struct session *session);
void lists_records(struct session *session, const struct records_request *request);

/* invitation.c */
void invitation_print(const struct hosting *hosting, const char *code);
void invitation_print_qr(const struct hosting *hosting, const char *code);
