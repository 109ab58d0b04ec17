#include "common/memory.h"
#include "common/text.h"
#include "server/store/sql.h"

#include <stdlib.h>
#include <string.h>

bool store_save_tournament(struct store *store, const struct tournament_record *tournament)
{
    return sql_run(store,
                   "INSERT INTO tournaments (code, name, game, format, status, closing, private,"
                   " games, minutes, no_show_seconds, ms_left, token, once_hash, created, settings)"
                   " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                   " ON CONFLICT (code) DO UPDATE SET status = excluded.status,"
                   " closing = excluded.closing, ms_left = excluded.ms_left",
                   "sssiiiiiiiissss", tournament->code, tournament->name, tournament->game->name,
                   tournament->format, tournament->status, tournament->closing, tournament->private,
                   tournament->games, tournament->minutes, tournament->no_show_seconds,
                   tournament->ms_left, tournament->token.text, tournament->once_hash.text,
                   tournament->created.text, tournament->settings);
}

bool store_save_entrant(struct store *store, const char *tournament,
                        const struct entrant_record *entrant)
{
    const struct seat_record *seat = &entrant->seat;
    char *options = seat_options_text(seat);
    bool ok = sql_run(store,
                      "INSERT INTO entrants (tournament, number, token, name, look, bot, player,"
                      " bot_options, entry, once_hash) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                      " ON CONFLICT (tournament, number) DO UPDATE SET entry = excluded.entry",
                      "sisssilsis", tournament, entrant->number, seat->token.text,
                      seat->player.name, seat->player.look, seat->player.bot, seat->player_id,
                      options, entrant->entry, entrant->once_hash.text);

    free(options);
    return ok;
}

bool store_save_pairing(struct store *store, const char *tournament, const struct pairing *pairing)
{
    return sql_run(store,
                   "INSERT OR REPLACE INTO pairings (tournament, number, first, second, match,"
                   " result, reason) VALUES (?, ?, ?, ?, nullif(?, ''), ?, ?)",
                   "siiisis", tournament, pairing->number, pairing->seated[0], pairing->seated[1],
                   pairing->match, pairing->result, pairing->reason);
}

/* A match that was set aside and later restored has its result in the tournament already. */
bool store_settle_pairing(struct store *store, const struct match_record *match)
{
    return sql_run(store,
                   "UPDATE pairings SET result = ?, reason = ? WHERE match = ? AND result = ?",
                   "issi", match->result, match->reason, match->code, RESULT_NONE);
}

enum lookup store_find_tournament_code(struct store *store, const char *code, bool or_pairing)
{
    int64_t found;

    return sql_number(store,
                      sql_query(store,
                                "SELECT 1 FROM tournaments WHERE code = ?1"
                                " UNION ALL SELECT 1 FROM pairings WHERE ?2 AND match = ?1",
                                "si", code, or_pairing),
                      &found);
}

static bool is_within(int number, int min, int max)
{
    return number >= min && number <= max;
}

static bool read_tournament(sqlite3_stmt *row, struct tournament_record *tournament)
{
    const char *game = sql_text(row, 2), *text = sql_text(row, 14);
    json_auto_t *stored = text ? json_loads(text, 0, NULL) : NULL;

    *tournament = (struct tournament_record){
        .game = game_find(game ? game : "", NULL),
        .format = sqlite3_column_int(row, 3),
        .status = sqlite3_column_int(row, 4),
        .closing = sqlite3_column_int(row, 5),
        .private = sqlite3_column_int(row, 6),
        .games = sqlite3_column_int(row, 7),
        .minutes = sqlite3_column_int(row, 8),
        .no_show_seconds = sqlite3_column_int(row, 9),
        .ms_left = sqlite3_column_int(row, 10),
    };
    sql_copy(row, 0, tournament->code);
    sql_copy(row, 1, tournament->name);
    sql_copy(row, 11, tournament->token.text);
    sql_copy(row, 12, tournament->once_hash.text);
    sql_copy(row, 13, tournament->created.text);
    if (!tournament->game || !json_is_object(stored) ||
        !is_within((int)tournament->format, 0, FORMATS - 1) ||
        !is_within((int)tournament->status, MATCH_OPEN, MATCH_FINISHED) ||
        !is_within(tournament->games, 0, TOURNAMENT_GAMES_MAX) ||
        !is_within(tournament->no_show_seconds, 1, NO_SHOW_SECONDS_MAX))
        return false;

    json_auto_t *settings = settings_read(tournament->game, stored, NULL);
    return settings && (tournament->settings = allocated(json_dumps(settings, JSON_COMPACT)));
}

enum lookup store_load_tournament(struct store *store, const char *code,
                                  struct tournament_record *tournament)
{
    sqlite3_stmt *query =
        sql_query(store,
                  "SELECT code, name, game, format, status, closing, private, games, minutes,"
                  " no_show_seconds, ms_left, token, once_hash, created, settings"
                  " FROM tournaments WHERE code = ?",
                  "s", code);
    bool found = sql_row(query), sound = found && read_tournament(query, tournament);
    enum lookup outcome = sql_lookup(store, query, found);

    if (outcome == LOOKUP_FAILED && sound)
        free(tournament->settings);
    if (outcome != LOOKUP_FOUND || sound)
        return outcome;
    store_note_damage(store, "a tournament's game or settings are invalid");
    return LOOKUP_FAILED;
}

bool store_each_entrant(struct store *store, const struct tournament_record *tournament,
                        entrant_visitor *visit, void *context)
{
    sqlite3_stmt *query = sql_query(store,
                                    "SELECT number, " SEAT_COLUMNS ", entry, once_hash"
                                    " FROM entrants WHERE tournament = ? ORDER BY number",
                                    "s", tournament->code);
    bool ok = true;

    while (ok && sql_row(query)) {
        struct entrant_record entrant = {sqlite3_column_int(query, 0),
                                         .entry = sqlite3_column_int(query, 8)};
        sql_copy(query, 9, entrant.once_hash.text);
        ok = seat_read_row(query, tournament->game, &entrant.seat) && visit(context, &entrant);
    }
    return sql_done(store, query) && (ok || store_note_damage(store, "an entrant is invalid"));
}

static bool is_plain_word(const char *text)
{
    return !strpbrk(text, "\"\\");
}

bool store_each_pairing(struct store *store, const char *tournament, pairing_visitor *visit,
                        void *context)
{
    sqlite3_stmt *query = sql_query(store,
                                    "SELECT number, first, second, match, result, reason"
                                    " FROM pairings WHERE tournament = ? ORDER BY number",
                                    "s", tournament);
    bool ok = true;

    while (ok && sql_row(query)) {
        struct pairing pairing = {sqlite3_column_int(query, 0),
                                  {sqlite3_column_int(query, 1), sqlite3_column_int(query, 2)},
                                  .result = sqlite3_column_int(query, 4)};
        sql_copy(query, 3, pairing.match);
        sql_copy(query, 5, pairing.reason);
        ok = is_within((int)pairing.result, RESULT_SEAT_0, RESULT_NONE) &&
             is_plain_word(pairing.match) && is_plain_word(pairing.reason) &&
             visit(context, &pairing);
    }
    return sql_done(store, query) && (ok || store_note_damage(store, "a pairing is invalid"));
}

bool store_list_unfinished_tournaments(struct store *store, json_t *codes)
{
    sqlite3_stmt *query = sql_query(
        store, "SELECT code FROM tournaments WHERE status < ? ORDER BY id", "i", MATCH_FINISHED);
    char code[MATCH_CODE_SIZE];

    while (sql_row(query)) {
        sql_copy(query, 0, code);
        json_array_append_new(codes, json_string(code));
    }
    return sql_done(store, query);
}

/* A row that is damaged gives NULL, and so is left out. */
static json_t *listed_tournament(sqlite3_stmt *row)
{
    int format = sqlite3_column_int(row, 3), status = sqlite3_column_int(row, 4);

    if (!is_within(format, 0, FORMATS - 1) || !is_within(status, MATCH_OPEN, MATCH_FINISHED))
        return NULL;
    return json_pack("{ss ss ss ss ss ss si}", "tournament", sql_text(row, 0), "name",
                     sql_text(row, 1), "game", sql_text(row, 2), "format",
                     tournament_format_names[format], "status", match_status_names[status],
                     "created", sql_text(row, 5), "entrants", sqlite3_column_int(row, 6));
}

bool store_list_tournaments(struct store *store, bool private_too, int limit, json_t *list)
{
    sqlite3_stmt *query =
        sql_query(store,
                  "SELECT code, name, game, format, status, created,"
                  " (SELECT count(*) FROM entrants WHERE tournament = code AND entry < ?1)"
                  " FROM tournaments WHERE ?2 OR NOT private ORDER BY status = 2, id DESC LIMIT ?3",
                  "iii", ENTRY_WITHDRAWN, private_too, limit);

    while (sql_row(query))
        json_array_append_new(list, listed_tournament(query));
    return sql_done(store, query);
}
