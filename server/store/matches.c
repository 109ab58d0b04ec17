#include "common/memory.h"
#include "common/text.h"
#include "server/store/sql.h"

#include <stdlib.h>

char *seat_options_text(const struct seat_record *seat)
{
    if (!seat_has_own_bot(seat))
        return NULL;

    json_auto_t *object = json_object();
    bot_options_write(&seat->bot, object);
    return allocated(json_dumps(object, JSON_COMPACT));
}

static bool save_seat(struct store *store, const struct match_record *match, int number)
{
    const struct seat_record *seat = &match->seats[number];

    if (!seat_is_taken(seat))
        return sql_run(store, "DELETE FROM seats WHERE match = ? AND seat = ?", "li", match->id,
                       number);

    char *options = seat_options_text(seat);
    bool ok = sql_run(store,
                      "INSERT OR IGNORE INTO seats (match, seat, token, name, look, bot, player,"
                      " bot_options) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                      "lisssils", match->id, number, seat->token.text, seat->player.name,
                      seat->player.look, seat->player.bot, seat->player_id, options);
    free(options);
    return ok;
}

bool store_save_match(struct store *store, const struct match_record *match)
{
    bool cancelled = match->status == MATCH_CANCELLED;
    bool saved = sql_run(
        store,
        "INSERT INTO matches (id, code, game, rules_version, status, private, listed, rematch_of,"
        " creator, organizer_token, created, started, result, reason, plies, settings, setup,"
        " draw_offered_by, unseen_by, rated, challenge, annulled)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET status = excluded.status, listed = excluded.listed,"
        " started = excluded.started, result = excluded.result, reason = excluded.reason,"
        " plies = excluded.plies, settings = excluded.settings, setup = excluded.setup,"
        " draw_offered_by = excluded.draw_offered_by, unseen_by = excluded.unseen_by,"
        " rated = excluded.rated, annulled = excluded.annulled",
        "lssiiiilisssisissiiiii", match->id, match->code, match->game->name, match->rules_version,
        match->status, match->private, record_is_listed(match), match->rematch_of, match->creator,
        match->organizer_token.text, match->created.text, match->started.text, match->result,
        match->reason, match->plies, cancelled ? "" : match->settings,
        cancelled ? "" : match->setup, match->draw_offered_by, match->unseen_by, match->rated,
        match->is_challenge, match->annulled);

    if (match->status >= MATCH_FINISHED)
        saved = saved && sql_run(store, "UPDATE matches SET ended = ? WHERE id = ?", "sl",
                                 clock_timestamp().text, match->id);
    if (cancelled && match->is_fork)
        saved = saved && sql_run(store, "DELETE FROM plies WHERE match = ?", "l", match->id);
    if (*match->cause)
        saved = saved && sql_run(store, "UPDATE matches SET cause = ? WHERE id = ?", "sl",
                                 match->cause, match->id);
    if (match->status == MATCH_FINISHED)
        return saved && store_record_result(store, match) &&
               (!*match->tournament || store_settle_pairing(store, match));
    return saved && save_seat(store, match, 0) && save_seat(store, match, 1);
}

bool store_add_ply(struct store *store, int64_t match, int number, const struct ply *ply,
                   int clock_ms)
{
    char *chance = ply->chance ? allocated(json_dumps(ply->chance, JSON_COMPACT)) : NULL;
    bool ok = sql_run(store,
                      "INSERT INTO plies (match, ply, action, chance, clock_ms) VALUES (?, ?, ?, "
                      "?, nullif(?, -1))",
                      "lissi", match, number, *ply->action.text ? ply->action.text : NULL, chance,
                      clock_ms);

    free(chance);
    return ok;
}

bool store_add_fork(struct store *store, const struct match_record *fork, int64_t origin)
{
    return sql_run(store, "UPDATE matches SET fork_ply = ? WHERE id = ?", "il", fork->fork_ply,
                   fork->id) &&
           sql_run(store,
                   "INSERT INTO plies (match, ply, action, chance)"
                   " SELECT ?, ply, action, chance FROM plies WHERE match = ? AND ply <= ?",
                   "lli", fork->id, origin, fork->fork_ply);
}

bool store_add_aid(struct store *store, int64_t match, int seat)
{
    return sql_run(store, "UPDATE seats SET aided = 1 WHERE match = ? AND seat = ?", "li", match,
                   seat);
}

bool store_add_receipt(struct store *store, const struct receipt *receipt)
{
    return sql_run(store,
                   "INSERT OR REPLACE INTO receipts (once_hash, match, token) VALUES (?, ?, ?)",
                   "sls", receipt->once_hash.text, receipt->match, receipt->token.text);
}

enum lookup store_find_receipt(struct store *store, struct receipt *receipt)
{
    sqlite3_stmt *query = sql_query(store, "SELECT match, token FROM receipts WHERE once_hash = ?",
                                    "s", receipt->once_hash.text);
    bool found = sql_row(query);

    if (found) {
        receipt->match = sqlite3_column_int64(query, 0);
        sql_copy(query, 1, receipt->token.text);
    }
    return sql_lookup(store, query, found);
}

bool store_last_match_id(struct store *store, int64_t *id)
{
    return sql_number(store, sql_query(store, "SELECT max(id) FROM matches", ""), id) !=
           LOOKUP_FAILED;
}

enum lookup store_find_code(struct store *store, const char *code, int64_t *id)
{
    return sql_number(store, sql_query(store, "SELECT id FROM matches WHERE code = ?", "s", code),
                      id);
}

bool seat_read_row(sqlite3_stmt *row, const struct game *game, struct seat_record *seat)
{
    sql_copy(row, 1, seat->token.text);
    sql_copy(row, 2, seat->player.name);
    sql_copy(row, 3, seat->player.look);
    seat->player.bot = sqlite3_column_int(row, 4);
    seat->player_id = sqlite3_column_int64(row, 5);
    seat->player.recorded = seat->player_id != 0;
    seat->player.namesake = sqlite3_column_int(row, 7);
    if (!sql_text(row, 6))
        return true;

    json_auto_t *options = json_loads(sql_text(row, 6), 0, NULL);
    return json_is_object(options) && bot_options_read(&seat->bot, game, options, NULL) &&
           text_clean(seat->player.level, sizeof seat->player.level, seat->bot.level);
}

static bool load_seats(struct store *store, struct match_record *match)
{
    sqlite3_stmt *query = sql_query(
        store, "SELECT seat, " SEAT_COLUMNS ", aided FROM seats WHERE match = ?", "l", match->id);
    bool ok = true;

    while (ok && sql_row(query)) {
        struct seat_record *seat = &match->seats[sqlite3_column_int(query, 0) != 0];
        seat->aided = sqlite3_column_int(query, 8);
        ok = seat_read_row(query, match->game, seat);
    }
    return sql_done(store, query) &&
           (ok || store_note_damage(store, "a bot's options are invalid"));
}

static bool read_match(struct store *store, sqlite3_stmt *row, struct match_record *match)
{
    const char *game = sql_text(row, 1), *settings = sql_text(row, 12), *setup = sql_text(row, 13);

    sql_copy(row, 0, match->code);
    match->game = game_find(game ? game : "", NULL);
    match->status = sqlite3_column_int(row, 2);
    match->private = sqlite3_column_int(row, 3);
    match->rematch_of = sqlite3_column_int64(row, 4);
    match->creator = sqlite3_column_int(row, 5);
    sql_copy(row, 6, match->organizer_token.text);
    sql_copy(row, 7, match->created.text);
    sql_copy(row, 8, match->started.text);
    match->result = sqlite3_column_int(row, 9);
    sql_copy(row, 10, match->reason);
    match->plies = sqlite3_column_int(row, 11);
    match->settings = xstrdup(settings ? settings : "");
    match->setup = xstrdup(setup ? setup : "");
    match->rules_version = sqlite3_column_int(row, 14);
    match->draw_offered_by = sqlite3_column_int(row, 15);
    match->unseen_by = sqlite3_column_int(row, 16);
    match->rated = sqlite3_column_int(row, 17);
    sql_copy(row, 18, match->rematch_of_code);
    match->is_fork = sqlite3_column_type(row, 19) != SQLITE_NULL;
    match->fork_ply = sqlite3_column_int(row, 19);
    match->is_challenge = sqlite3_column_int(row, 20);
    match->annulled = sqlite3_column_int(row, 21);
    sql_copy(row, 22, match->tournament);
    sql_copy(row, 23, match->cause);
    if (!match->game)
        return store_note_damage(store, "the match is of a game that this server does not have");
    return (match->rematch_of ? match->creator >= 0 && match->creator < SEATS
                              : match->creator >= NO_PLACE && match->creator < PLACES) ||
           store_note_damage(store, "the match's creator is invalid");
}

enum lookup store_load_match(struct store *store, int64_t id, struct match_record *match)
{
    sqlite3_stmt *query =
        sql_query(store,
                  "SELECT code, game, status, private, rematch_of, creator, organizer_token,"
                  " created, started, result, reason, plies, settings, setup, rules_version,"
                  " draw_offered_by, unseen_by, rated,"
                  " (SELECT code FROM matches AS old WHERE old.id = matches.rematch_of),"
                  " fork_ply, challenge, annulled,"
                  " (SELECT tournament FROM pairings WHERE match = matches.code),"
                  " cause FROM matches WHERE id = ?",
                  "l", id);
    bool found = sql_row(query);

    *match = (struct match_record){.id = id};
    bool sound = found && read_match(store, query, match) && load_seats(store, match);
    enum lookup outcome = sql_lookup(store, query, found);
    if (outcome == LOOKUP_FOUND && sound)
        return LOOKUP_FOUND;
    record_clear(match);
    return outcome == LOOKUP_MISSING ? LOOKUP_MISSING : LOOKUP_FAILED;
}

bool store_each_ply(struct store *store, int64_t match, int first, int count, ply_visitor *visit,
                    void *context)
{
    sqlite3_stmt *query = sql_query(
        store, "SELECT action, chance, ply FROM plies WHERE match = ? AND ply >= ? ORDER BY ply",
        "li", match, first);
    bool ok = true;

    for (int i = 0; ok && i < count && sql_row(query); i++)
        ok = sqlite3_column_int(query, 2) == first + i &&
             visit(context, sql_text(query, 0), sql_text(query, 1));
    return sql_done(store, query) &&
           (ok || store_note_damage(store, "a stored move is missing or does not fit the rules"));
}

bool store_load_clock(struct store *store, int64_t match, struct match_clock *clock)
{
    sqlite3_stmt *query = sql_query(store,
                                    "SELECT (ply + 1) % 2, max(clock_ms, 0) FROM plies WHERE match "
                                    "= ? ORDER BY ply DESC LIMIT 2",
                                    "l", match);

    while (sql_row(query))
        if (sqlite3_column_type(query, 1) != SQLITE_NULL)
            clock->left_ms[sqlite3_column_int(query, 0) != 0] = sqlite3_column_int(query, 1);
    return sql_done(store, query);
}

/* Each query walks one index backwards, so a page's cost does not grow with the history. */
static const char *listing_sql(struct match_filter filter)
{
    if (filter.player)
        return "SELECT DISTINCT match FROM seats CROSS JOIN matches ON id = match"
               " WHERE player = ?4 AND player > 0 AND match < ?2 AND status = ?1"
               " AND (listed OR ?3) ORDER BY match DESC";
    if (filter.unlisted_too)
        return "SELECT id FROM matches WHERE status = ?1 AND id < ?2 ORDER BY id DESC";
    return "SELECT id FROM matches INDEXED BY listed_matches"
           " WHERE listed AND status = ?1 AND id < ?2 ORDER BY id DESC";
}

int store_list_matches(struct store *store, struct match_filter filter, int64_t *ids, int limit)
{
    sqlite3_stmt *query =
        sql_query(store, listing_sql(filter), filter.player ? "ilil" : "il", filter.status,
                  filter.before, filter.unlisted_too, filter.player);
    int count = 0;

    while (count < limit && sql_row(query))
        ids[count++] = sqlite3_column_int64(query, 0);
    return sql_done(store, query) ? count : -1;
}
