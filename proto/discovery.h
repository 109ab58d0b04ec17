/* How a client finds a server: two UDP packets on its LAN, or a question to a URL's web port. */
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

/* The web port's replies name the game's port in this header. "localhost" is a Host that every
 * server accepts. */
#define DISCOVERY_WEB_HEADER "Highwave-Port"
#define DISCOVERY_WEB_QUERY "HEAD / HTTP/1.0\r\nHost: localhost\r\n\r\n"

/* Returns `otherwise` for a reply without the header, such as version 0.1's. */
int discovery_read_web_reply(const char *reply, int otherwise);
