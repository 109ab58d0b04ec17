/* What one network address is using, for the limits of caps.h. A NULL peer has no limits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

enum allowance {
    ALLOW_WORK,
    ALLOW_URGENT_WORK, /* short requests, and the catch-ups of seats */
    ALLOW_SHORT_REQUEST,
    ALLOW_REQUEST,
    ALLOW_CHAT,
    ALLOW_CHALLENGE,
    ALLOW_WRONG_GUESS,
    ALLOW_WRONG_PASSWORD,
    ALLOW_NEW_PLAYER,
    ALLOW_GROWTH, /* see growth.h */
    ALLOWANCES
};
enum holding { HOLD_CONNECTION, HOLD_MATCH, HOLD_BOT, HOLD_TOURNAMENT, HOLDINGS };

/* Zero it and call peers_init(). It owns every peer. */
struct peers {
    void *by_address;
    /* Peers that hold nothing are kept for a while, or reconnecting would reset their limits. */
    TAILQ_HEAD(, peer) idle;
    int idle_count;
};

void peers_init(struct peers *peers);
void peers_clear(struct peers *peers);

/* The peer is valid while it holds something, so follow this with peer_hold(). Addresses with the
 * same network_subscriber() share one. */
struct peer *peer_find(struct peers *peers, const char *address);

/* Addresses are not stored, so after a restart one peer answers for the tournaments, and for the
 * matches that have the server's own bot. */
struct peer *peer_of_restored(struct peers *peers);

int peer_held(const struct peer *peer, enum holding what);
bool peer_has_room(const struct peer *peer, enum holding what);
void peer_hold(struct peer *peer, enum holding what);
void peer_release(struct peer *peer, enum holding what);

/* Spending may overdraw; the peer then waits that much longer. */
bool peer_may(const struct peer *peer, enum allowance what);
void peer_spend(struct peer *peer, enum allowance what, int amount);

/* The same for an allowance that is not an address's. Its one number starts at 0. */
bool allowance_has_room(int64_t paid_off_at, enum allowance what);
void allowance_spend(int64_t *paid_off_at, enum allowance what, int amount);

/* Its place in the order of turns. The peer may be NULL only for the first. */
void peer_note_served(struct peer *peer, int64_t serving);
int64_t peer_served_at(const struct peer *peer);

/* Counts a move in that pass, which may be any number that grows. False if it has had its share. */
bool peer_take_move(struct peer *peer, int64_t pass);
