/* The two UDP packets by which a client finds the servers on its LAN. */
#pragma once

#include "proto/message.h"

/* A query is padded to this size and a reply is never larger, so that a forged sender's address
 * cannot turn a server into an amplifier. */
enum { DISCOVERY_PORT = 7455, DISCOVERY_PACKET_SIZE = 512, SERVER_ID_SIZE = 33 };

struct server_notice {
    char id[SERVER_ID_SIZE]; /* the same on all of a server's addresses */
    char name[NAME_SIZE];
    int port, open_matches;
    bool needs_password;
};

void discovery_write_query(char packet[DISCOVERY_PACKET_SIZE]);
bool discovery_read_query(const char *packet, size_t length);

/* Gives the length. */
size_t discovery_write_reply(const struct server_notice *notice,
                             char packet[DISCOVERY_PACKET_SIZE]);
bool discovery_read_reply(const char *packet, size_t length, struct server_notice *notice);
