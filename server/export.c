#include "server/export.h"

#include "common/memory.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "proto/log_file.h"
#include "server/replay.h"

#include <stdlib.h>

enum outcome { WRITTEN, ALREADY_THERE, DAMAGED, UNWRITABLE };

static void put(FILE *out, json_t *message)
{
    json_dumpf(message, out, JSON_COMPACT);
    fputc('\n', out);
    json_decref(message);
}

static void put_state(void *out, const struct referee *referee, const struct ply *ply)
{
    put(out, message_state(referee, ply, VIEW_LOG));
}

static bool put_log(struct store *store, const struct match_record *match, FILE *out)
{
    struct referee *referee = replay_begin(store, match);

    if (!referee)
        return false;
    put(out, record_start(match));
    put_state(out, referee, &(struct ply){0});
    bool ok = replay_plies(store, match->id, referee, match->plies, put_state, out) &&
              referee->ply == match->plies;
    put(out, record_over(match));
    free(referee);
    return ok;
}

static enum outcome write_log(struct store *store, const struct match_record *match,
                              const char *path, struct why *why)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = allocated(open_memstream(&text, &length));
    enum outcome outcome = put_log(store, match, out) ? WRITTEN : DAMAGED;

    fclose(out);
    if (outcome == WRITTEN && !file_write(path, text, length, FILE_SHARED, why))
        outcome = UNWRITABLE;
    free(text);
    return outcome;
}

static enum outcome export_one(struct store *store, int64_t id, const char *folder, struct why *why)
{
    struct match_record match;

    if (store_load_match(store, id, &match) != LOOKUP_FOUND)
        return DAMAGED;
    json_auto_t *start = record_start(&match);
    char *path = xformat("%s/%s", folder, log_file_name(start).text);
    enum outcome outcome = file_exists(path) ? ALREADY_THERE : write_log(store, &match, path, why);
    free(path);

    record_clear(&match);
    return outcome;
}

bool export_logs(struct store *store, const char *folder, int *written, struct why *why)
{
    struct match_filter filter = {MATCH_FINISHED, .unlisted_too = true, .before = INT64_MAX};
    int found, damaged = 0;
    int64_t id;

    *written = 0;
    if (!folder_make(folder, why))
        return false;
    for (; (found = store_list_matches(store, filter, &id, 1)) > 0; filter.before = id) {
        enum outcome outcome = export_one(store, id, folder, why);
        if (outcome == UNWRITABLE)
            return false;
        *written += outcome == WRITTEN;
        damaged += outcome == DAMAGED;
    }
    if (found < 0)
        return refuse(why, "cannot list the matches: %s", store_error(store));
    return !damaged ||
           refuse(why, "%d logs were written, but %d matches are damaged", *written, damaged);
}
