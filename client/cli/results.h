/* What `highwave players` and `highwave tournament` share: where results come from, and in what
 * form they are printed. */
#pragma once

#include "client/app/results.h"
#include "client/cli/flags.h"
#include "client/plain/results.h"

struct results_flags {
    const char *server, *password_file, *fingerprint, *host_key_file, *data;
    bool json, csv;
};

/* clang-format off */
#define RESULTS_FLAGS(flags)                                                                    \
    {"server", "HOST[:PORT]", "ask that server (default: this computer's own results)",         \
     .text = &(flags).server},                                                                  \
    PASSWORD_FLAG((flags).password_file),                                                       \
    FINGERPRINT_FLAG((flags).fingerprint),                                                      \
    {"host-key", "FILE", "host.key from the server's data folder, which proves the host",       \
     .text = &(flags).host_key_file},                                                           \
    {"data", "DIR", "read that data folder, whether or not a server is running on it",          \
     .text = &(flags).data},                                                                    \
    {"json", NULL, "print JSON", .on = &(flags).json},                                          \
    {"csv", NULL, "print CSV, for a spreadsheet", .on = &(flags).csv}
/* clang-format on */

bool results_flags_check(const struct results_flags *flags, struct why *why);
enum table_format results_flags_format(const struct results_flags *flags);

/* The server of --server. This may ask for its password. */
bool results_flags_server(struct app *app, const struct results_flags *flags,
                          struct server_target *server, struct why *why);

/* Opens --server or --data, of which one must be given. */
bool results_flags_open(struct app *app, const struct results_flags *flags,
                        struct results_source *source, struct why *why);

/* The path of one of the user's own data folders, or NULL if it has no database yet. The caller
 * frees it. */
char *results_own_folder(const char *name);
