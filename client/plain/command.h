/* The functions behind the /commands. commands.c has their table. */
#pragma once

#include "client/plain/console.h"

/* What a command's function gets. `rest` is the line after the command's name. */
struct command_call {
    struct console *console;
    struct client_match *match;
    char *rest;
    struct why why;
};

/* False leaves the reason in `why`. */
typedef bool command_runner(struct command_call *call);

/* Takes the next word off the front of a line; "" at its end. */
char *command_next_word(char **rest);

bool command_check_sent(struct command_call *call, bool sent);
bool command_enter_match(struct command_call *call, struct client_match *match);

/* match_commands.c */
command_runner run_chat, run_mute, run_unmute, run_bot, run_board, run_undo, run_threats, run_leave,
    run_decline;

/* server_commands.c */
command_runner run_lobby, run_create, run_join, run_watch, run_continue, run_name, run_players,
    run_record, run_servers, run_connect, run_invite, run_qr;

/* club.c */
command_runner run_people, run_tournaments, run_challenge, run_accept;

/* tournament_commands.c and admin_commands.c */
command_runner run_tournament, run_standings, run_admin;
