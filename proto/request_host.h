/* The requests of a server's host. They keep to the rules in request.h. */
#pragma once

#include "proto/request.h"

enum { BAN_MINUTES_MAX = 366 * 24 * 60 };

/* Each request has `host_key`, except `redeem_host_link`, and the fields that name it here. The
 * others are `list_connections`, `list_bans` and `issue_host_link`. */
struct host_request {
    const char *host_key;
    int connection;      /* kick, mute */
    int ban_minutes;     /* kick; 0 for no ban */
    int ban;             /* lift_ban */
    const char *match;   /* end_match */
    int winner;          /* end_match: a seat or NO_SEAT */
    bool counts;         /* end_match */
    const char *forfeit; /* end_match: what the loser did; else NULL */
    const char *text;    /* announce */
    const char *name;    /* clear_name */
    const char *ticket;  /* redeem_host_link */
    bool undo;           /* mute, clear_name: "muted" or "cleared" is false */
};
json_t *host_request_write(enum request_type type, struct host_request host);
bool host_request_read(const json_t *body, struct host_request *host, struct why *why);

/* Is it a `removed` that closes the connection, rather than one about a tournament? */
bool message_is_removal(const json_t *message);
