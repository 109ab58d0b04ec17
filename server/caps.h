/* What one peer, or all together, may cost the server. docs/hosting.md explains each. */
#pragma once

enum {
    HELLO_MS = 10000,
    CLOSING_MS = 5000,       /* for a peer to read what was queued before a close */
    OUTPUT_PAUSE = 64 << 10, /* with this much unread, a peer's requests and catch-up wait */
    OUTPUT_MAX = 1 << 20,    /* and with this much it is dropped */
    WORK_PER_PASS = 32,      /* for one connection, and for all long work; see scheduler.h */
    SHORT_WORK_PER_PASS = 96,
    TLS_HANDSHAKE_WORK = 32,       /* for each of the server's replies in a handshake */
    TLS_CONTROL_RECORDS_MAX = 128, /* records with no data, in a connection's life */
    CHAT_LINES_KEPT = 50,          /* of one match */
    BOTS_MAX = 32,
    LISTED_PEOPLE_MAX = 1000, /* in one answer, which must fit in a line */
    SANCTIONS_MAX = 1000,
    ENTRANTS_MAX = 256,    /* of one tournament */
    PAIRINGS_MAX = 100000, /* after which it pairs no more */

    /* Hints, reviews and puzzles. Each job counts as a bot too. */
    JOBS_MAX = 8,
    JOBS_PER_ADDRESS = 3, /* unless it is loopback, as below */
    JOB_SILENCE_MS = 60000,
    REVIEW_PLIES_MAX = 1000,

    /* The web port. A socket has HELLO_MS to send the whole of its first request. */
    HTTP_HEADERS_MAX = 16 << 10,
    HTTP_BODY_MAX = (64 << 10) + 8, /* the longest line, with its byte-order mark and CRLF */
    HTTP_IDLE_MS = 30000,           /* to read an answer and send the whole of the next request */
    HTTP_TRANSIENT_MAX = 256,       /* sockets without an event stream */
    HTTP_HEARTBEAT_MS = 10000,
    HEALTH_PROBE_MS = 2000, /* between the writes that the health route causes */

    /* These do not apply to loopback peers, unless the server runs with --limit-loopback. */
    MATCHES_MAX = 5000,
    WATCHERS_MAX = 100,
    CONNECTIONS_PER_ADDRESS = 64,
    MATCHES_PER_ADDRESS = 64,
    BOTS_PER_ADDRESS = 8,
    TOURNAMENTS_MAX = 100, /* unfinished */
    TOURNAMENTS_PER_ADDRESS = 4,
    ENTRANTS_PER_ADDRESS = 64, /* in one tournament */
    MOVES_PER_PASS = 4,
    WORK_PER_SECOND = 1000,
    WORK_BURST = 4000,
    URGENT_WORK_BURST = 100000,
    SHORT_REQUESTS_PER_SECOND = 10, /* for one connection; any more count as long work */
    SHORT_REQUESTS_BURST = 50,
    HTTP_SLOW_BYTES_PER_SECOND = 10 << 10, /* for one socket, once its address has no work left */
    HTTP_SLOW_BURST = 4 << 10,
    HTTP_SLOW_WRITE_PER_SECOND = 256 << 10,
    REQUESTS_PER_SECOND = 100,
    REQUESTS_BURST = 400,
    CHATS_PER_SECOND = 2,
    CHATS_BURST = 10,
    CHALLENGE_MS = 2000,
    CHALLENGES_BURST = 20,
    DECLINED_CHALLENGE_COST = 4, /* in further challenges */
    WRONG_GUESS_MS = 3000,
    WRONG_GUESSES_BURST = 10,
    NEW_PLAYER_MS = 30000,
    NEW_PLAYERS_BURST = 20,
    GROWTH_BURST_MS = 6 * 3600 * 1000, /* this long a share of --max-growth may come at once */
};
