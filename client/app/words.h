/* Matches and players in plain sentences, for the full screen and for --plain. What is returned has
 * no control characters, whatever the server or a log said. */
#pragma once

#include "client/app/wording.h"
#include "client/net/match_state.h"
#include "proto/discovery.h"

#include <stdio.h>

/* What one ply did, as one line of a sentence or more, without its number; empty for ply 0. The
 * seat `you` is spoken to ("Your cruiser ..."); with NO_SEAT both are named. The caller frees it.
 */
char *words_ply(const struct transcript *stream, int ply, int you);

/* "You win: mo resigned."  */
struct phrase words_result(const struct transcript *stream, int you);

/* How the match was lost on the board. Empty if it was not, or if the game has nothing to add. */
struct phrase words_loss(const struct transcript *stream, int you);

/* The warning for a seat that the other could hit with this action; and the same with the action
 * looked for, or empty if there is none. */
struct phrase words_warning(const struct game *game, int seat, const char *action);
struct phrase words_threat(const struct transcript *stream, int ply, int seat);

/* "mo is away, and has 0:45 to come back." or "mo is back."; and when the win can be claimed. */
struct phrase words_absence(const struct match_state *state, int seat, int64_t now);
struct phrase words_claim(const struct absence *absence, int64_t now);

/* Empty unless the server has warned that the mover is about to lose by not moving. */
struct phrase words_stall(const struct match_state *state, int you, int64_t now);

/* Whether a match under such rules can be rated. */
struct phrase words_rating(bool standard_rules);

/* Names for a sentence. Only a guest who uses a recorded player's name is marked. */
struct phrase words_bare_names(const json_t *match); /* "mo vs jo" */

/* The bare name of a seat; if both have the same, with what tells them apart. */
struct phrase words_name(const struct transcript *stream, int seat);

/* An entry of `players`: "mo" if recorded, else "mo (guest)" or "admiral (computer, easy)". */
struct phrase words_player(const json_t *player);
struct phrase words_mark(const json_t *player); /* what follows the name there */

/* For a listed match (docs/protocol.md) or a saved log (logs.h). */
struct phrase words_players(const json_t *match);  /* "mo vs jo (guest)", "mo vs (open seat)" */
struct phrase words_outcome(const json_t *match);  /* "mo won (resigned)", "draw (move limit)" */
struct phrase words_settings(const json_t *match); /* those not at their default; may be empty */

/* The same for a listed match, or "usual settings"; and whether they rule out a rating. */
struct phrase words_rules(const json_t *match);

/* The title of the object's `game`. Lent, and as the server gave it if the game is unknown. */
const char *words_game(const json_t *object);

/* "2 open matches, needs a password" */
struct phrase words_server(const struct server_notice *notice);

/* The figures of a listed player, to stand under these. */
#define RECORD_HEADINGS "Rating  Wins Losses Draws Streak Mean moves"
struct phrase words_record(const json_t *player);
struct phrase words_streak(const json_t *player);

/* The server's answer to adding or deleting a player, or to issuing or redeeming a code. */
struct phrase words_record_change(const json_t *answer, const char *server_name);

/* A timestamp in local time: "2027-01-09 21:15". */
struct phrase words_date(const char *timestamp);

/* "0:27", "29:55" */
struct phrase words_duration(int ms);

/* "[4:10] you 3:58", by seat, with the mover's in brackets; empty with no match clock. `you` may be
 * NO_SEAT. */
struct phrase words_clocks(const struct match_state *state, int you, int64_t now);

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

    /* The aids of a lesson, for --plain: its paths, or its sonar. */
    void (*print_aids)(const struct transcript *stream, int ply, int you, FILE *out);

    /* For a game with secrets: what both seats know, for the big screen. */
    void (*print_public)(const struct transcript *stream, int ply, FILE *out);

    /* Optional: how that seat lost in the stream's last move, or empty. */
    struct phrase (*tell_loss)(const struct transcript *stream, int loser, int you);

    /* For a game with saved grids: the position of a ply as one, which the caller owns, or NULL. If
     * the second seat is to move there, the two change sides. */
    json_t *(*grid_of_ply)(const struct transcript *stream, int ply);

    /* For a game with saved grids: is this one well formed, with no misspelt key? */
    bool (*check_grid)(const json_t *grid, struct why *why);
};

const struct game_text *game_text(const struct game *game);
