#include "client/cli/results.h"

#include "client/cli/connect.h"
#include "client/net/destination.h"
#include "common/memory.h"
#include "common/os/file.h"
#include "common/os/folder.h"

#include <stdlib.h>

bool results_flags_check(const struct results_flags *flags, struct why *why)
{
    if (flags->json && flags->csv)
        return refuse(why, "give --json or --csv, not both");
    if (flags->server && flags->data)
        return refuse(why, "give --server or --data, not both");
    if (flags->fingerprint && !flags->server)
        return refuse(why, "--fingerprint needs --server");
    return flags->server || (!flags->password_file && !flags->host_key_file) ||
           refuse(why, "--password-file and --host-key need --server");
}

enum table_format results_flags_format(const struct results_flags *flags)
{
    return flags->json ? TABLE_JSON : flags->csv ? TABLE_CSV : TABLE_TEXT;
}

bool results_flags_server(struct app *app, const struct results_flags *flags,
                          struct server_target *server, struct why *why)
{
    return server_target_parse(flags->server, server, why) &&
           destination_expect(&server->address, flags->fingerprint, why) &&
           (!flags->password_file ||
            server_target_read_password(server, flags->password_file, why)) &&
           (!flags->host_key_file ||
            server_target_read_host_key(server, flags->host_key_file, why)) &&
           connect_with_password(app, server, why);
}

bool results_flags_open(struct app *app, const struct results_flags *flags,
                        struct results_source *source, struct why *why)
{
    struct server_target server;

    if (flags->server)
        return results_flags_server(app, flags, &server, why) &&
               results_of_server(app, &server, source, why);
    *source = results_of_folder(flags->data);
    return true;
}

char *results_own_folder(const char *name)
{
    char *folder = user_path(USER_DATA, name), *database = xformat("%s/highwave.db", folder);

    if (!file_exists(database)) {
        free(folder);
        folder = NULL;
    }
    free(database);
    return folder;
}
