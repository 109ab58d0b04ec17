/* The screens for other people's servers, for hosting, and for records. Each function puts its
 * screen on top of those that are open. `who` sits in the matches that are joined from there. */
#pragma once

#include "client/app/server_target.h"
#include "client/app/setup.h"
#include "client/app/tournament/client_tournament.h"
#include "client/net/destination.h"
#include "client/tui/kit/ui.h"

struct hosting;

/* The menu's "LAN": look for servers, type an address, or host. */
void lan_show_servers(struct ui *ui);

/* The same, but searches at once. `password`, which may be empty, is tried before asking. */
void lan_find_servers(struct ui *ui, const struct seat_plan *who, const char *password);

/* A server's matches. It asks for the password if one is wanted. If `wanted` is not NULL and names
 * a match, that match is entered as soon as the server has let the user in. */
void lan_show_lobby(struct ui *ui, const struct server_target *server, const struct seat_plan *who,
                    const struct destination *wanted);

/* The lobby of the server that app->hosting runs. Closing this screen stops the server. */
void lan_show_own_lobby(struct ui *ui, const struct seat_plan *who);

/* Hands a tournament to an open lobby of its server, which calls the user when they are paired.
 * False if there is none, or it has one already. */
bool lan_lobby_keep_tournament(struct ui *ui, struct client_tournament *tournament);

/* Makes the lobby close the tournament that it keeps, if that has this code. */
void lan_lobby_drop_tournament(struct ui *ui, const char *code);

/* A recorded player's finished matches. */
void lan_show_player_matches(struct ui *ui, const struct server_target *server, const char *player);

/* Fetches a finished match's log, and opens the replay. */
void lan_show_replay(struct ui *ui, const struct server_target *server, const char *code);

/* Adds that player, and says so only if it is refused. */
void lan_keep_record(struct ui *ui, const struct server_target *server, const char *name);

/* The invitation tells friends how to join the hosted server, with a QR code. The first function
 * opens or closes it as a screen. The second draws it between header and footer; `code` is a match
 * to invite them to, or NULL. */
void lan_toggle_invitation(struct ui *ui);
void lan_draw_invitation(struct canvas *canvas, struct rect body, const struct hosting *hosting,
                         const char *code);

/* A link to one place of a server's page, with its QR code. The texts are copied. */
struct link_offer {
    const char *title, *place, *details;
    bool is_code; /* `highwave join` takes the place too */
};
void lan_show_link(struct ui *ui, const struct server_target *server, struct link_offer offer);

/* Draws at the right, from the top of `beside`, which it narrows. False if there is no room. */
bool lan_draw_qr(struct canvas *canvas, struct rect *beside, const char *link);

/* Who is connected, and what the host can do about them. The target has the host's key. */
void lan_show_host_tools(struct ui *ui, const struct server_target *server);

/* Follows the server's matches, as its big screen does. */
bool lan_show_featured(struct ui *ui, const struct server_target *server, const char *name,
                       struct why *why);

/* A server's records. The menu's "Players" gives the server of app_solo(). */
void lan_show_players(struct ui *ui, const struct server_target *server);
