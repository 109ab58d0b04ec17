#include "server/export.h"

#include "common/memory.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "common/text.h"
#include "proto/line.h"
#include "proto/log_file.h"
#include "server/replay.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { PLIES_PER_CHECK = 16, TAIL_SIZE = 512 };

enum outcome { WRITTEN, ALREADY_THERE, DAMAGED, FAILED };

/* Global, so that it can be removed when the program exits for lack of memory. */
static struct file_draft draft;

static void discard_draft(void)
{
    file_discard(&draft);
}

/* A state has no text of a user's, so it needs no escapes and is written the quick way. */
static void put_state(void *out, const struct referee *referee, const struct ply *ply)
{
    json_auto_t *state = message_state(referee, ply, VIEW_LOG);
    size_t length;
    char *line = message_line(state, &length);

    fwrite(line, 1, length, out);
    free(line);
}

/* False if the store failed. It stops early if a write did, which the commit then reports. */
static bool put_log(struct store *store, const struct match_record *match, FILE *out)
{
    struct referee *referee = replay_begin(store, match);

    if (!referee)
        return false;
    json_auto_t *start = record_start(match), *over = record_over(match);
    bool ok = true;
    log_write_message(start, out);
    put_state(out, referee, &(struct ply){0});
    for (int ply = 0; ok && ply < match->plies && !ferror(out); ply += PLIES_PER_CHECK)
        ok = replay_plies(store, match->id, referee, PLIES_PER_CHECK, put_state, out);
    ok = ok && (ferror(out) || replay_reached(store, referee, match->plies));
    log_write_message(over, out);
    free(referee);
    return ok;
}

static enum outcome read_failed(struct store *store, struct why *why)
{
    why_set(why, "cannot read the database: %s", store_error(store));
    return store_error_is_temporary(store) ? FAILED : DAMAGED;
}

static enum outcome write_log(struct store *store, const struct match_record *match,
                              const char *path, struct why *why)
{
    if (!file_begin(&draft, path, FILE_SHARED, why))
        return FAILED;
    if (put_log(store, match, draft.out))
        return file_commit(&draft, why) ? WRITTEN : FAILED;
    discard_draft();
    return read_failed(store, why);
}

/* Release 0.1 could leave a log cut short. A whole one has `over` as its last line. */
static bool is_whole(const char *path)
{
    FILE *in = fopen(path, "re");
    char tail[TAIL_SIZE];

    if (!in)
        return false;
    fseeko(in, -(off_t)sizeof tail, SEEK_END); /* a shorter file is read from its start */
    size_t length = fread(tail, 1, sizeof tail, in);
    fclose(in);
    while (length > 0 && isspace((unsigned char)tail[length - 1]))
        length--;
    const char *line = text_find_last(tail, '\n', length);
    json_auto_t *last = line ? json_loadb(line, length - (size_t)(line - tail), 0, NULL) : NULL;
    return message_is(last, "over");
}

static enum outcome export_one(struct store *store, int64_t id, const char *folder, struct why *why)
{
    struct match_record match;

    if (store_load_match(store, id, &match) != LOOKUP_FOUND)
        return read_failed(store, why);
    json_auto_t *start = record_start(&match);
    char *path = xformat("%s/%s", folder, log_file_name(start).text);
    enum outcome outcome = is_whole(path) ? ALREADY_THERE : write_log(store, &match, path, why);
    free(path);
    record_clear(&match);
    return outcome;
}

/* A running server may have done that since the match was listed. */
static bool is_pruned(struct store *store, int64_t id)
{
    const struct match_filter filter = {MATCH_FINISHED, .unlisted_too = true, .before = id + 1};
    int64_t found = 0;

    return store_list_matches(store, filter, &found, 1) >= 0 && found != id;
}

bool export_logs(struct store *store, const char *folder, int *written, struct why *why)
{
    struct match_filter filter = {MATCH_FINISHED, .unlisted_too = true, .before = INT64_MAX};
    int found, damaged = 0;
    int64_t id;

    *written = 0;
    atexit(discard_draft);
    if (!folder_make(folder, why))
        return false;
    for (; (found = store_list_matches(store, filter, &id, 1)) > 0; filter.before = id) {
        enum outcome outcome = export_one(store, id, folder, why);
        if (outcome != WRITTEN && outcome != ALREADY_THERE && is_pruned(store, id))
            continue;
        if (outcome == FAILED)
            return false;
        *written += outcome == WRITTEN;
        damaged += outcome == DAMAGED;
    }
    if (found < 0)
        return refuse(why, "cannot list the matches: %s", store_error(store));
    return !damaged ||
           refuse(why, "%d logs were written, but %d matches are damaged", *written, damaged);
}
