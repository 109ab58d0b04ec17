/* The screens that others open. Each function puts its screen on top of those that are there. */
#pragma once

#include "client/app/table.h"
#include "client/tui/kit/ui.h"

void menu_show(struct ui *ui);

/* Takes over the table, in any phase, and closes it when the user leaves. */
void match_show(struct ui *ui, struct table *table);

/* Chooses a game, its seats and its settings, makes the match and gives way to it. A NULL venue is
 * this computer; on any other, a seat may be left open. The game may be NULL. */
void new_match_show(struct ui *ui, const struct venue *venue, const struct game *game);

/* Copies the log. */
void replay_show(struct ui *ui, const struct transcript *log);
bool replay_show_file(struct ui *ui, const char *path, struct why *why);
void replay_list_show(struct ui *ui);

/* Opens at that game's page, or at the first for NULL. */
void help_show(struct ui *ui, const struct game *game);
void about_show(struct ui *ui);

void settings_show(struct ui *ui);
void preferences_show(struct ui *ui);
