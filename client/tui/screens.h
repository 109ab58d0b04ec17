/* The screens that others open. Each function puts its screen on top of those that are there. */
#pragma once

#include "client/app/client_match.h"
#include "client/app/study/study.h"
#include "client/app/tournament/client_tournament.h"
#include "client/tui/kit/ui.h"

void menu_show(struct ui *ui);
void continue_show(struct ui *ui);

/* Continues an entry of seats_list_all(). If that starts hosting, the lobby opens beneath the
 * match. */
bool continue_saved(struct ui *ui, const json_t *saved, struct why *why);

/* Takes over the match, in any phase, and closes it when the user leaves. */
void match_screen_show(struct ui *ui, struct client_match *match);

/* The form for a new match, which the match's screen then replaces. A NULL server is this computer;
 * on any other, a seat may be left open. `game` and `grid` are preselected, or NULL. */
void new_match_show(struct ui *ui, const struct server_target *server, const struct game *game,
                    const char *grid);

/* Takes over the tournament, and closes it when the user leaves. */
void tournament_screen_show(struct ui *ui, struct client_tournament *tournament);

/* The same, and the match that is its `paired` on top. */
void tournament_screen_show_paired(struct ui *ui, struct client_tournament *tournament);

void new_tournament_show(struct ui *ui, const struct server_target *server,
                         const struct seat_plan *who);

/* Goes straight to a match against the computer. A NULL level is the remembered one. */
void new_match_quick(struct ui *ui, const struct game *game, const char *level);

/* Copies the log. `server` is the one that ran the match, or NULL if that is not known. */
void replay_show(struct ui *ui, const struct transcript *log, const struct server_target *server);

/* The same with a review, which leads to that seat's worst move, or to the turning point. */
void replay_show_review(struct ui *ui, const struct transcript *log,
                        const struct server_target *server, int seat);
bool replay_show_file(struct ui *ui, const char *path, struct why *why);
void replay_list_show(struct ui *ui, const char *folder); /* lent; NULL for the user's logs */

/* Lessons or puzzles: of a game that is asked for, or of that one. Puzzles come from the server,
 * or for NULL from this computer's. */
void study_choice_show(struct ui *ui, const struct server_target *server, enum study_kind kind);
void study_show(struct ui *ui, const struct server_target *server, const struct game *game,
                enum study_kind kind);

/* Opens at that game's page, or at the first for NULL. */
void help_show(struct ui *ui, const struct game *game);
void help_show_club(struct ui *ui);
void about_show(struct ui *ui);

void settings_show(struct ui *ui, const struct game *game);
void preferences_show(struct ui *ui);
