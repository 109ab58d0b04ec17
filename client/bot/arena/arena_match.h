/* One match of the arena: it opens the match, starts the entrants, holds them to the rules of
 * conduct, and says what happened. */
#pragma once

#include "client/bot/entrant/program.h"
#include "common/os/secret.h"

/* All of it is lent for the match's life. */
struct arena_match_options {
    const struct game *game;
    json_t *settings;
    struct entrant entrants[SEATS];
    struct address server;
    const char *host_key;
    struct secret deal; /* the seed of its start */
    int move_ms;
};

struct think_times {
    int64_t moves, total_us, longest_us;
};

struct outcome {
    enum result result; /* RESULT_NONE if the arena itself failed, and then `why` is the cause */
    int forfeited_by;   /* a seat, and then `why` is what it did; or NO_SEAT */
    struct why why;
    struct think_times times[SEATS];
    int moves; /* of both seats together */
};

/* Called once, from the event loop. It may free the match. */
typedef void arena_match_done(void *context, const struct outcome *outcome);

struct arena_match *arena_match_open(struct event_base *base,
                                     const struct arena_match_options *options,
                                     arena_match_done *done, void *context);

enum match_file { FILE_LOG, FILE_FORFEIT, FILE_ERRORS, MATCH_FILES = FILE_ERRORS + SEATS };

/* What there is to keep of a match. A text is NULL if there is no such file. */
struct match_files {
    char code[MATCH_CODE_SIZE];
    struct file_text {
        char *bytes;
        size_t length;
    } texts[MATCH_FILES];
};

/* Once it is done. The caller frees the texts. */
struct match_files arena_match_files(struct arena_match *match);

void arena_match_free(struct arena_match *match);
