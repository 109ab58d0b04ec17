/* The options of a running server: one table for `highwave-server` and `highwave host`.
 *
 * `highwave host` saves whatever it was given and hands it on to its server, so a new option needs
 * only a field, a row and its use in server/main.c. A value called FILE or DIR is taken as a path.
 */
#pragma once

#include "common/os/command_line.h"

/* Texts are lent, and NULL if they were not given. */
struct server_flags {
    const char *listen, *http, *data, *name, *password_file;
    const char *tls_cert, *tls_key;
    const char *https, *public_url;
    struct word_list http_names, trusted_proxies;
    int prune_guest_days, prune_private_days, max_growth_mib;
    int grace_seconds, max_wait_seconds, max_connections;
    bool temporary, no_discovery, limit_loopback, require_tls;
};

enum { WEEK_SECONDS = 7 * 24 * 3600, CENTURY_DAYS = 36500 };

#define SERVER_FLAGS_UNSET                           \
    ((struct server_flags){.grace_seconds = 60,      \
                           .max_wait_seconds = 1800, \
                           .max_connections = 1000,  \
                           .max_growth_mib = 48})

/* The server's name has a flag of the caller's choice, since `highwave host --name` is a person's.
 */
/* clang-format off */
#define SERVER_FLAGS(flags, name_flag)                                                             \
    {"listen", "HOST:PORT",                                                                        \
     "where to accept players; * is every address, and port 0 a free one (default *:7455)",        \
     .text = &(flags).listen},                                                                     \
    {"http", "HOST:PORT",                                                                          \
     "serve the browser client there, such as '*:7456' (highwave host always does, by default on " \
     "that port)", .text = &(flags).http},                                                         \
    {"https", "HOST:PORT", "serve it over HTTPS there, such as '*:443'; this needs --tls-cert",    \
     .text = &(flags).https},                                                                      \
    {"http-name", "NAME",                                                                          \
     "let browsers reach it by this name too, besides its addresses, localhost and this "          \
     "machine's name; may be repeated", .list = &(flags).http_names},                              \
    {"public-url", "URL",                                                                          \
     "the page's address for links and QR codes, such as https://example.org/games/",              \
     .text = &(flags).public_url},                                                                 \
    {"trusted-proxy", "ADDRESS",                                                                   \
     "trust the X-Forwarded-For header from this address or network, such as 127.0.0.1 or "        \
     "10.0.0.0/8; may be repeated", .list = &(flags).trusted_proxies},                             \
    {"data", "DIR", "where matches and players are kept (default ~/.local/share/highwave/server)", \
     .text = &(flags).data},                                                                       \
    {"temporary", NULL, "keep them only until the server stops", .on = &(flags).temporary},        \
    {"prune-guests", "DAYS",                                                                       \
     "delete a match with no recorded player this long after its end (default 0: never)",          \
     .number = &(flags).prune_guest_days, 0, CENTURY_DAYS},                                        \
    {"prune-private", "DAYS", "the same for a private match, whoever played it",                   \
     .number = &(flags).prune_private_days, 0, CENTURY_DAYS},                                      \
    {"max-growth", "MIB",                                                                          \
     "how much one address may add to the data folder in a day; 0 for no limit (default 48)",      \
     .number = &(flags).max_growth_mib, 0, 10000},                                                 \
    {name_flag, "NAME", "what the LAN sees it as (default: this machine's name)",                  \
     .text = &(flags).name},                                                                       \
    {"password-file", "FILE", "ask everyone for the password in its first line",                   \
     .text = &(flags).password_file},                                                              \
    {"tls-cert", "FILE",                                                                           \
     "use this certificate and its chain, in PEM, and not the server's own key; SIGHUP reads it "  \
     "again", .text = &(flags).tls_cert},                                                          \
    {"tls-key", "FILE", "that certificate's private key", .text = &(flags).tls_key},               \
    {"require-tls", NULL, "refuse players who do not encrypt, unless they are on loopback",        \
     .on = &(flags).require_tls},                                                                  \
    {"grace", "SECONDS",                                                                           \
     "how long a player may be away; 0 for no limit (default 60, or 1800 with highwave host)",     \
     .number = &(flags).grace_seconds, 0, WEEK_SECONDS},                                           \
    {"max-wait", "SECONDS",                                                                        \
     "how long a move may take in a match with no clock; 0 for no limit (default 1800)",           \
     .number = &(flags).max_wait_seconds, 0, WEEK_SECONDS},                                        \
    {"max-connections", "N", "default 1000", .number = &(flags).max_connections, 1, 1000000},      \
    {"no-discovery", NULL, "do not answer those who look for servers on the LAN",                  \
     .on = &(flags).no_discovery},                                                                 \
    {"limit-loopback", NULL, "apply the limits to loopback peers too, as behind a tunnel",         \
     .on = &(flags).limit_loopback}
/* clang-format on */

/* Refuses values that cannot be right, and options that do not go together. */
bool server_flags_check(const struct server_flags *flags, const char *name_flag, struct why *why);
