/* The tokens of the user's unfinished matches and tournaments, in a private file that several
 * clients may change at once. Matches and tournaments keep it up to date. */
#pragma once

#include "client/app/server_target.h"
#include "common/json.h"
#include "common/text.h"

/* Newest first, in an array that the caller owns; NULL if the file cannot be read. An entry is for
 * client_match_continue(), and docs/formats.md has its fields. */
json_t *seats_list(struct why *why);

/* The same with the tournaments among them, which are for client_tournament_continue(). */
json_t *seats_list_all(struct why *why);
bool seats_is_tournament(const json_t *saved);

/* The entry of either kind with that code, or for NULL the newest. The caller owns it. */
json_t *seats_find(const char *code, struct why *why);

/* The entry of that entrant in a tournament, which the caller owns; or NULL. */
json_t *seats_find_tournament(const struct server_target *server, const char *code,
                              const char *name);

/* "BlindSearch, mo (guest) vs admiral (computer, easy), on this computer, 2027-01-09 21:15". */
struct phrase seats_describe(const json_t *saved);

/* A new entry with no seat yet, for the `match` and `game` of a message. The caller owns it. */
json_t *seats_entry(const struct server_target *server, const json_t *match);
void seats_add_seat(json_t *saved, const char *name, bool guest, const char *token);

/* Where a remote entry's server was last found. */
bool seats_server(const json_t *saved, struct server_target *server, struct why *why);

/* For a server that has another address or password by now. */
void seats_set_server(json_t *saved, const struct server_target *server);

/* Of its first seat. */
const char *seats_name(const json_t *saved);
const char *seats_token(const json_t *saved);

/* A match's entry is known by its first token, so both sides of one match can be here. A
 * tournament's is known by its server, code and entrant's name. */
bool seats_keep(json_t *saved, struct why *why);
bool seats_forget(const json_t *saved, struct why *why);
