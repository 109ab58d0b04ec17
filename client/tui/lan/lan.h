/* The screens for other people's servers, for hosting, and for records. Each function puts its
 * screen on top of those that are open. `who` sits in the matches that are joined from there. */
#pragma once

#include "client/app/server_target.h"
#include "client/app/setup.h"
#include "client/tui/kit/ui.h"

struct hosting;

/* The menu's "LAN": look for servers, type an address, or host. */
void lan_show_servers(struct ui *ui);

/* The same, looking at once. The password, which may be empty, is the first to be tried. */
void lan_find_servers(struct ui *ui, const struct seat_plan *who, const char *password);

/* A server's matches. It asks for the password if one is wanted. */
void lan_show_lobby(struct ui *ui, const struct server_target *server, const struct seat_plan *who);

/* That of the server that app->hosting runs, which stops when this screen closes. */
void lan_show_own_lobby(struct ui *ui, const struct seat_plan *who);

/* A recorded player's finished matches. */
void lan_show_past(struct ui *ui, const struct server_target *server, const char *player);

/* Takes up an entry of seats_list(). If that starts hosting, its lobby goes beneath the match. */
bool lan_continue(struct ui *ui, const json_t *saved, struct why *why);

/* How friends join the server that app->hosting runs, with the QR code. The first shows the way to
 * the lobby, or hides it again, and while hosting it is one key away on every screen. The second
 * fills the area between header and footer; `code` is a match to invite them to, or NULL. */
void lan_toggle_invitation(struct ui *ui);
void lan_draw_invitation(struct canvas *canvas, struct rect body, const struct hosting *hosting,
                         const char *code);

/* A server's records. The menu's "Players" gives the server of app_solo(). */
void lan_show_players(struct ui *ui, const struct server_target *server);
