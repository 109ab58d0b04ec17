#include "server/peer.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/network.h"
#include "server/caps.h"

#include <netinet/in.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { IDLE_PEERS_MAX = 4096 };

struct peer {
    char address[INET6_ADDRSTRLEN]; /* first, so that a plain string can be the tree's search key */
    struct peers *peers;
    int held[HOLDINGS];
    int64_t paid_off_at[ALLOWANCES]; /* when it is full again; each use delays that */
    int64_t served_at;
    int64_t moved_in; /* a pass */
    int moves;        /* in that pass */
    TAILQ_ENTRY(peer) in_idle;
};

static const struct {
    int ms_each, burst;
} rates[ALLOWANCES] = {
    [ALLOW_WORK] = {1000 / WORK_PER_SECOND, WORK_BURST},
    [ALLOW_URGENT_WORK] = {1000 / WORK_PER_SECOND, URGENT_WORK_BURST},
    [ALLOW_SHORT_REQUEST] = {1000 / SHORT_REQUESTS_PER_SECOND, SHORT_REQUESTS_BURST},
    [ALLOW_REQUEST] = {1000 / REQUESTS_PER_SECOND, REQUESTS_BURST},
    [ALLOW_CHAT] = {1000 / CHATS_PER_SECOND, CHATS_BURST},
    [ALLOW_CHALLENGE] = {CHALLENGE_MS, CHALLENGES_BURST},
    [ALLOW_WRONG_GUESS] = {WRONG_GUESS_MS, WRONG_GUESSES_BURST},
    [ALLOW_WRONG_PASSWORD] = {WRONG_GUESS_MS, WRONG_GUESSES_BURST},
    [ALLOW_NEW_PLAYER] = {NEW_PLAYER_MS, NEW_PLAYERS_BURST},
    [ALLOW_GROWTH] = {1, GROWTH_BURST_MS},
};

static int compare_addresses(const void *a, const void *b)
{
    return strcmp(a, b);
}

static bool is_idle(const struct peer *peer)
{
    return !peer->held[HOLD_CONNECTION] && !peer->held[HOLD_MATCH] && !peer->held[HOLD_BOT] &&
           !peer->held[HOLD_TOURNAMENT];
}

static void add_idle(struct peer *peer)
{
    TAILQ_INSERT_TAIL(&peer->peers->idle, peer, in_idle);
    peer->peers->idle_count++;
}

static void remove_idle(struct peer *peer)
{
    TAILQ_REMOVE(&peer->peers->idle, peer, in_idle);
    peer->peers->idle_count--;
}

void peers_init(struct peers *peers)
{
    TAILQ_INIT(&peers->idle);
}

void peers_clear(struct peers *peers)
{
    while (peers->by_address) {
        struct peer *root = *(struct peer **)peers->by_address;
        tdelete(root, &peers->by_address, compare_addresses);
        free(root);
    }
}

struct peer *peer_find(struct peers *peers, const char *address)
{
    const struct phrase key = network_subscriber(address);
    struct peer **found = tfind(key.text, &peers->by_address, compare_addresses);

    if (found)
        return *found;
    if (peers->idle_count >= IDLE_PEERS_MAX) {
        struct peer *oldest = TAILQ_FIRST(&peers->idle);
        remove_idle(oldest);
        tdelete(oldest, &peers->by_address, compare_addresses);
        free(oldest);
    }
    struct peer *peer = xcalloc(1, sizeof *peer);
    text_clean(peer->address, sizeof peer->address, key.text);
    peer->peers = peers;
    allocated(tsearch(peer, &peers->by_address, compare_addresses));
    add_idle(peer);
    return peer;
}

struct peer *peer_of_restored(struct peers *peers)
{
    return peer_find(peers, "restored");
}

int peer_held(const struct peer *peer, enum holding what)
{
    return peer ? peer->held[what] : 0;
}

bool peer_has_room(const struct peer *peer, enum holding what)
{
    static const int most[HOLDINGS] = {CONNECTIONS_PER_ADDRESS, MATCHES_PER_ADDRESS,
                                       BOTS_PER_ADDRESS, TOURNAMENTS_PER_ADDRESS};
    return peer_held(peer, what) < most[what];
}

void peer_hold(struct peer *peer, enum holding what)
{
    if (!peer)
        return;
    if (is_idle(peer))
        remove_idle(peer);
    peer->held[what]++;
}

void peer_release(struct peer *peer, enum holding what)
{
    if (!peer)
        return;
    peer->held[what]--;
    if (is_idle(peer))
        add_idle(peer);
}

bool allowance_has_room(int64_t paid_off_at, enum allowance what)
{
    return paid_off_at - clock_ms() <= rates[what].ms_each * (rates[what].burst - 1);
}

void allowance_spend(int64_t *paid_off_at, enum allowance what, int amount)
{
    int64_t now = clock_ms();

    *paid_off_at =
        (*paid_off_at > now ? *paid_off_at : now) + (int64_t)amount * rates[what].ms_each;
}

bool peer_may(const struct peer *peer, enum allowance what)
{
    return !peer || allowance_has_room(peer->paid_off_at[what], what);
}

void peer_spend(struct peer *peer, enum allowance what, int amount)
{
    if (peer)
        allowance_spend(&peer->paid_off_at[what], what, amount);
}

void peer_note_served(struct peer *peer, int64_t serving)
{
    if (peer)
        peer->served_at = serving;
}

int64_t peer_served_at(const struct peer *peer)
{
    return peer->served_at;
}

bool peer_take_move(struct peer *peer, int64_t pass)
{
    if (!peer)
        return true;
    peer->moves = peer->moved_in == pass ? peer->moves + 1 : 1;
    peer->moved_in = pass;
    return peer->moves <= MOVES_PER_PASS;
}
