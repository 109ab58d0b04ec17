/* The client as lines of text, with no escape codes. An int result is the exit status. */
#pragma once

#include "client/app/client_match.h"
#include "client/app/study/study.h"
#include "client/app/tournament/client_tournament.h"
#include "client/net/discovery.h"

/* Plays from standard input, and takes ownership of the match; with none, it starts in the lobby.
 * `who` is the player in matches that /commands create or join. */
int plain_console(struct app *app, const struct server_target *server, const struct seat_plan *who,
                  struct client_match *match);

/* The same for a tournament. */
int plain_tournament(struct app *app, struct client_tournament *tournament);

/* Follows a server's matches as its big screen does, until it is interrupted. */
int plain_featured(struct app *app, const struct server_target *server, const char *name);

/* Lessons or puzzles, until the course or the input ends. */
int plain_study(struct app *app, const struct game *game, enum study_kind kind);

/* One request about a server's records. */
struct records_request {
    const char *verb;        /* add, delete, matches, code or redeem; anything else lists them */
    const char *name, *code; /* as the verb needs them */
    const struct game *game; /* to list; NULL for each in turn */
};

int plain_records(struct app *app, const struct server_target *server,
                  const struct records_request *request);

/* A finished match, move by move. */
void plain_replay(const struct transcript *log);

/* Numbered from 1. */
void plain_print_servers(const struct lan_search *search);

/* The user's unfinished matches, after asking that server, or for NULL each remote one. */
bool plain_print_seats(struct app *app, const struct server_target *server, struct why *why);

/* Those in a folder. For NULL, the user's own at once, and then those of hosted matches that had
 * yet to be written. */
void plain_print_logs(const char *folder);
