/* The screens for other people's servers, for hosting, and for records. Each function puts its
 * screen on top of those that are open. */
#pragma once

#include "client/app/setup.h"
#include "client/app/venue.h"

struct ui;

/* The menu's "LAN": look for servers, type an address, or host. */
void lan_show_servers(struct ui *ui);

/* A server's matches. It asks for the password if one is wanted. `who` sits in those joined. */
void lan_show_lobby(struct ui *ui, const struct venue *venue, const struct seat_plan *who);

/* How friends join the server that app->hosting runs, with the QR code. `code` is a match to invite
 * them to, or NULL. While hosting, this should be one key away on every screen. */
void lan_show_invitation(struct ui *ui, const char *code);

/* A server's records. The menu's "Players" gives the venue of app_solo(). */
void lan_show_players(struct ui *ui, const struct venue *venue);
