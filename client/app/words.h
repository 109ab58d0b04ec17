/* A match in plain sentences, for the full screen and for --plain. What is returned has no control
 * characters, whatever the server or a log said, and the caller frees it. */
#pragma once

#include "proto/discovery.h"
#include "proto/transcript.h"

#include <stdio.h>

/* What one ply did, as one line of a sentence or more, without its number; empty for ply 0. The
 * seat `you` is spoken to ("Your cruiser ..."); with NO_SEAT both are named. */
char *words_ply(const struct transcript *stream, int ply, int you);

/* "You win: mo resigned." The stream must be over. */
char *words_result(const struct transcript *stream, int you);

/* The bare name of a seat; if both have the same, with what tells them apart. */
char *words_name(const struct transcript *stream, int seat);

/* An entry of `players`: "mo" if recorded, else "mo (guest)" or "admiral (computer, easy)". */
char *words_player(const json_t *player);

/* For a listed match (docs/protocol.md) or a saved log (logs.h). */
char *words_players(const json_t *match);  /* "mo vs jo (guest)", "mo vs (open seat)" */
char *words_outcome(const json_t *match);  /* "mo won (resigned)", "draw (move limit)" */
char *words_settings(const json_t *match); /* those not at their default; may be empty */

/* The title of the object's `game`. Lent, and as the server gave it if the game is unknown. */
const char *words_game(const json_t *object);

/* "2 open matches, needs a password" */
char *words_server(const struct server_notice *notice);

/* The figures of a listed player, to stand under these. */
#define RECORD_HEADINGS "Rating  Wins Losses Draws Streak Mean moves"
char *words_record(const json_t *player);

/* The server's answer to adding or deleting a player, or to issuing or redeeming a code. */
char *words_record_change(const json_t *answer, const char *server_name);

/* A timestamp in local time: "2027-01-09 21:15". */
char *words_date(const char *timestamp);

/* "0:27", "29:55" */
char *words_duration(int ms);

/* Who is spoken of, and how, in one ply's sentences. */
struct telling {
    const json_t *state, *view_before;
    const char *names[SEATS];
    int mover, you;
};

/* For a game's own sentences: "You fire " or "mo fires "; "your " or "mo's "; "north-east". */
void tell_mover(const struct telling *telling, const char *verb, FILE *out);
void tell_owner(const struct telling *telling, int seat, bool begins, FILE *out);
const char *words_compass(const char *direction);

/* What the client knows of one game beyond its rules. client/app/NAME defines NAME_text. */
struct game_text {
    const char *seat_names[SEATS]; /* "red"; or "first" and "second" */
    const char *rules;             /* paragraphs, one a line, to be wrapped by whoever shows them */
    const char *actions;           /* how moves are typed, in lines of under 80 columns */

    /* Each sentence ends with a full stop and a space. A lost move has been told already. */
    void (*tell)(const struct telling *telling, FILE *out);

    /* In ASCII, for --plain. */
    void (*print_board)(const struct transcript *stream, int ply, int you, FILE *out);

    /* For a game with saved grids: is this one well formed, with no misspelt key? */
    bool (*check_grid)(const json_t *grid, struct why *why);
};

const struct game_text *game_text(const struct game *game);
