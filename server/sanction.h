/* Mutes and bans. They are stored, and the server has a copy of those that are in force. */
#pragma once

#include "server/person.h"

struct server;

/* The numbers are stored. */
enum sanction_kind { SANCTION_MUTE = 0, SANCTION_BAN = 1 };

struct sanction {
    int id;
    enum sanction_kind kind;
    struct person person; /* a ban covers the whole address, unless that is empty */
    int64_t expires;      /* in seconds since 1970 */

    /* A mute also stays with the seat, and with the connection, whatever name they take. */
    int64_t match_id;
    int seat;
    int connection;   /* not stored */
    int spares_up_to; /* other guests' connections with numbers up to this one; not stored */
};

struct sanctions {
    struct sanction *list; /* some may have run out */
    int count, last_id;
};

bool sanctions_load(struct server *server, struct why *why);

/* These stage a change with no asker. The first gives the sanction its id. */
void sanction_impose(struct server *server, struct sanction sanction);
void sanction_lift(struct server *server, int id);

/* 0 once it has run out. */
int64_t sanction_seconds_left(const struct sanction *sanction);

bool sanction_mutes(const struct sanction *sanction, const struct connection *connection);
bool sanctions_mute(const struct connection *connection);

/* The longest ban on that player, or for 0 on the connection's address. NULL if there is
 * none, and always for the host. It is lent until the next commit. */
const struct sanction *sanctions_find_ban(const struct connection *connection, int64_t player_id);

/* What someone who is banned for so long is told. */
void sanction_explain_ban(int64_t seconds, struct why *why);
