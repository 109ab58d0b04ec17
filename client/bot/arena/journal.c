#include "client/bot/arena/journal.h"

#include "common/bot_options.h"
#include "common/memory.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "common/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { JOURNAL_VERSION = 1, JOURNAL_MAX = 1 << 30, NAMES_IN_A_STEM = 200, CREATE_TRIES = 100 };

static const char *const endings[MATCH_FILES] = {".jsonl", ".forfeit.txt", ".stderr0.txt",
                                                 ".stderr1.txt"};

struct journal {
    const struct plan *plan;
    char *path;
    int file; /* locked while the run goes on */
};

static json_t *entrants_json(const struct plan *plan)
{
    json_t *list = json_array();

    for (const struct entrant *each = plan->entrants; each < plan->entrants + plan->entrant_count;
         each++) {
        char *text =
            each->command ? xformat("%s=%s", each->name, each->command) : xstrdup(each->name);
        json_array_append_new(list, json_string(text_clean(text, strlen(text) + 1, text)));
        free(text);
    }
    return list;
}

/* All that bears on the results, under the names that the user gave it by. */
static json_t *plan_json(const struct plan *plan)
{
    static const char *const opponents[] = {"all", "gauntlet", "ladder"};
    const struct sprt *sprt = &plan->sprt;

    return json_pack(
        "{ss so sO ss ss? si si si ss?}", "game", plan->game->name, "entrants", entrants_json(plan),
        "settings", plan->settings, "opponents", opponents[plan->opponents], "sprt",
        plan->has_sprt
            ? text_format("%d %d %g %g", sprt->elo[0], sprt->elo[1], sprt->alpha, sprt->beta).text
            : NULL,
        "games", plan->games, "move-ms", plan->move_ms, "think-ms",
        plan->entrants->think_ms == BOT_UNSET ? 0 : plan->entrants->think_ms, "seed",
        plan->seed == BOT_UNSET ? NULL
                                : secret_hash(text_format("journal %d", plan->seed).text).text);
}

static struct phrase shown(const json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    const struct phrase phrase =
        text_format("%.180s", text && !json_is_null(value) ? text : "none");

    free(text);
    return phrase;
}

static bool check_same(json_t *then, json_t *now, struct why *why)
{
    const char *key;
    json_t *value;

    json_object_foreach (then, key, value) {
        json_t *given = json_object_get(now, key);
        if (text_equal(key, "settings") || json_equal(value, given))
            continue;
        if (text_equal(key, "seed"))
            return refuse(why, "the run had %s --seed", json_is_null(value) ? "no" : "another");
        return refuse(why, "\"%.40s\" was %s, and is now %s", key, shown(value).text,
                      shown(given).text);
    }
    return true;
}

static bool check_heading(const json_t *heading, const struct plan *plan, struct why *why)
{
    json_auto_t *now = plan_json(plan);
    json_t *then, *settings;
    int version;

    if (!field_int(heading, "version", FIELD_REQUIRED, 1, INT_MAX, &version, why))
        return false;
    if (version > JOURNAL_VERSION)
        return refuse(why, "a newer highwave wrote it");
    if (!field_object(heading, "plan", FIELD_REQUIRED, &then, why) ||
        !field_object(then, "settings", FIELD_REQUIRED, &settings, why) ||
        !check_same(then, now, why))
        return false;

    /* A later version may have more settings. */
    json_auto_t *complete = settings_read(plan->game, settings, why);
    return complete && check_same(complete, plan->settings, why) &&
           (json_equal(complete, plan->settings) || refuse(why, "the run had no --grid"));
}

static json_t *times_json(const struct think_times *times)
{
    return json_pack("[III]", (json_int_t)times->moves, (json_int_t)times->total_us,
                     (json_int_t)times->longest_us);
}

static json_t *round_json(const struct plan *plan, const struct round *round)
{
    json_t *matches = json_array();

    for (const struct outcome *each = round->outcomes;
         each < round->outcomes + round_length(plan, round); each++)
        json_array_append_new(matches, json_pack("{so so si s[oo]}", "winner",
                                                 message_seat((int)each->result), "forfeited_by",
                                                 message_seat(each->forfeited_by), "moves",
                                                 each->moves, "times", times_json(&each->times[0]),
                                                 times_json(&each->times[1])));
    return json_pack("{s[ii] si so}", "entrants", round->entrants[0], round->entrants[1], "round",
                     round->index, "matches", matches);
}

static int64_t number_at(const json_t *list, int index)
{
    json_int_t number = json_integer_value(json_array_get(list, index));

    return number < 0 || number > INT64_C(1) << 40 ? 0 : number;
}

static bool read_outcome(const json_t *match, struct outcome *outcome, struct why *why)
{
    int winner = message_seat_of(match, "winner");

    outcome->result = winner == NO_SEAT ? RESULT_DRAW : (enum result)winner;
    outcome->forfeited_by = message_seat_of(match, "forfeited_by");
    for (int seat = 0; seat < SEATS; seat++) {
        const json_t *times = json_array_get(json_object_get(match, "times"), seat);
        outcome->times[seat] =
            (struct think_times){number_at(times, 0), number_at(times, 1), number_at(times, 2)};
    }
    return field_int(match, "moves", FIELD_REQUIRED, 0, SHRT_MAX, &outcome->moves, why);
}

static bool read_round(const json_t *entry, const struct plan *plan, struct progress *progress,
                       struct why *why)
{
    const json_t *entrants = json_object_get(entry, "entrants");
    const int64_t first = number_at(entrants, 0), second = number_at(entrants, 1);
    struct round round = {{(int)first, (int)second}};

    if (first > INT_MAX || second > INT_MAX ||
        !progress_may_pair(progress, plan, (int)first, (int)second))
        return refuse(why, "those entrants do not meet");
    if (!field_int(entry, "round", FIELD_REQUIRED, 0, (plan->games - 1) / SEATS, &round.index, why))
        return false;
    for (int i = 0; i < round_length(plan, &round); i++)
        if (!read_outcome(json_array_get(json_object_get(entry, "matches"), i), &round.outcomes[i],
                          why))
            return false;
    if (!progress_has(progress, &round))
        progress_add(progress, plan, &round);
    return true;
}

static bool read_entry(json_t *entry, const struct plan *plan, struct progress *progress,
                       json_t *unfinished, struct why *why)
{
    if (json_array_extend(unfinished, json_object_get(entry, "saving")) == 0)
        return true;
    json_array_clear(unfinished);
    return read_round(entry, plan, progress, why);
}

size_t journal_parse(const char *text, size_t length, const struct plan *plan,
                     struct progress *progress, json_t *unfinished, struct why *why)
{
    const char *line = text, *end;

    why_set(why, "its journal is empty");
    for (int number = 1; (end = memchr(line, '\n', length - (size_t)(line - text))); number++) {
        json_auto_t *entry = json_read_object(line, (size_t)(end - line), why);
        if (entry && number == 1 && !check_heading(entry, plan, why))
            return 0;
        if (!entry || (number > 1 && !read_entry(entry, plan, progress, unfinished, why)))
            return refuse_in(why, "line %d of its journal: ", number);
        line = end + 1;
    }
    return (size_t)(line - text);
}

/* Takes over the entry. */
static bool append(struct journal *journal, json_t *entry, struct why *why)
{
    size_t length;
    char *line = message_line(entry, &length);

    errno = ENOSPC; /* which a short write does not set */
    bool ok =
        (write(journal->file, line, length) == (ssize_t)length && system_sync(journal->file)) ||
        refuse(why, "cannot write %s: %s", journal->path, strerror(errno));
    free(line);
    json_decref(entry);
    return ok;
}

static struct journal *journal_new(const struct plan *plan)
{
    struct journal *journal = xmalloc(sizeof *journal);

    *journal = (struct journal){plan, xformat("%s/journal.txt", plan->folder), -1};
    return journal;
}

/* On a file system with no locks, it goes on without one. */
static bool open_file(struct journal *journal, int flags, struct why *why)
{
    journal->file = open(journal->path, O_WRONLY | O_APPEND | O_CLOEXEC | flags, FILE_PRIVATE);
    if (journal->file < 0)
        return refuse(why, "cannot open %s: %s", journal->path, strerror(errno));
    return flock(journal->file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           refuse(why, "it is still running");
}

/* Several runs may share a folder. An earlier one that still goes on keeps its renamed file. */
static void set_earlier_aside(const char *folder, const char *path)
{
    for (int i = 1; file_exists(path); i++) {
        char *aside = xformat("%s/journal-%d.txt", folder, i);
        bool is_free = !file_exists(aside);
        if (is_free)
            rename(path, aside);
        free(aside);
        if (is_free)
            return;
    }
}

/* Another run that starts at the same moment may take the name first. */
static bool create_file(struct journal *journal, struct why *why)
{
    for (int tries = 0; tries < CREATE_TRIES; tries++) {
        set_earlier_aside(journal->plan->folder, journal->path);
        if (open_file(journal, O_CREAT | O_EXCL, why))
            return true;
        if (journal->file >= 0)
            break;
    }
    return false;
}

struct journal *journal_begin(const struct plan *plan, struct why *why)
{
    struct journal *journal = journal_new(plan);

    if (folder_make(plan->folder, why) && create_file(journal, why) &&
        append(journal, json_pack("{si so}", "version", JOURNAL_VERSION, "plan", plan_json(plan)),
               why))
        return journal;
    journal_close(journal);
    return NULL;
}

static void remove_files(const char *folder, const char *stem)
{
    for (int i = 0; stem && !strchr(stem, '/') && i < MATCH_FILES; i++) {
        char *path = xformat("%s/%s%s", folder, stem, endings[i]);
        unlink(path);
        free(path);
    }
}

struct journal *journal_continue(const struct plan *plan, struct progress *progress,
                                 struct why *why)
{
    struct journal *journal = journal_new(plan);
    json_auto_t *unfinished = json_array();
    size_t length = 0;
    char *text = open_file(journal, 0, why)
                     ? file_read_text(journal->path, JOURNAL_MAX, &length, why)
                     : NULL;
    size_t whole = text ? journal_parse(text, length, plan, progress, unfinished, why) : 0;
    bool ok = whole > 0;

    free(text);
    if (ok &&
        ftruncate(journal->file, lseek(journal->file, 0, SEEK_END) - (off_t)(length - whole)) != 0)
        ok = refuse(why, "cannot write %s: %s", journal->path, strerror(errno));
    for (size_t i = 0; ok && i < json_array_size(unfinished); i++)
        remove_files(plan->folder, json_string_value(json_array_get(unfinished, i)));
    if (ok)
        return journal;
    why_prefix(why, "cannot continue the run in %s: ", plan->folder);
    journal_close(journal);
    return NULL;
}

static struct phrase stem_of(const struct plan *plan, const struct round *round, int match)
{
    char names[2 * NAME_SIZE + 4];

    snprintf(names, sizeof names, "%s-vs-%s", plan->entrants[round_entrant(round, match, 0)].name,
             plan->entrants[round_entrant(round, match, 1)].name);
    for (char *letter = names; (letter = strpbrk(letter, "/\\ \"'*:<>?|"));)
        *letter = '_';
    names[NAMES_IN_A_STEM] = '\0';
    return text_format("%04d-%s-%s", round->numbers[match], names, round->files[match].code);
}

static bool write_files(const char *folder, const char *stem, const struct match_files *files,
                        struct why *why)
{
    bool ok = true;

    for (int i = 0; ok && i < MATCH_FILES; i++) {
        const struct file_text *text = &files->texts[i];
        char *path = xformat("%s/%s%s", folder, stem, endings[i]);
        ok = !text->bytes || file_write(path, text->bytes, text->length, FILE_SHARED, why);
        free(path);
    }
    return ok;
}

/* The files are named before they are written, and the round counts only once they all are. */
bool journal_save(struct journal *journal, const struct round *round, struct why *why)
{
    const struct plan *plan = journal->plan;
    json_t *stems = json_array();

    for (int match = 0; match < SEATS; match++)
        if (round_has_played(round, match))
            json_array_append_new(stems, json_string(stem_of(plan, round, match).text));
    bool ok = append(journal, json_pack("{so}", "saving", stems), why);
    for (int match = 0; ok && match < SEATS; match++)
        ok = !round_has_played(round, match) ||
             write_files(plan->folder, stem_of(plan, round, match).text, &round->files[match], why);
    return ok && (!round_is_over(plan, round) || append(journal, round_json(plan, round), why));
}

void journal_close(struct journal *journal)
{
    if (!journal)
        return;
    if (journal->file >= 0)
        close(journal->file);
    free(journal->path);
    free(journal);
}
