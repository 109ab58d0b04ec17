/* What the files of the store share. Nothing outside this folder includes it. */
#pragma once

#include "server/store/store.h"

#include <sqlite3.h>

enum { STATEMENTS_MAX = 128 };

struct store {
    sqlite3 *database;
    int lock;
    struct secret server_id;
    struct why error;
    bool is_damage; /* the kind of that error */
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[STATEMENTS_MAX];
};

/* `sql` must be a literal: it is prepared once, and found again by its address. `kinds` has a
 * letter for each value after it: i for int, l for int64_t, d for double, s for a string or NULL.
 * Step the result with sql_row() and end with sql_done(); both accept NULL, from a failure. */
sqlite3_stmt *sql_query(struct store *store, const char *sql, const char *kinds, ...);

/* Is there another row? */
bool sql_row(sqlite3_stmt *query);

/* False if any step of it failed. */
bool sql_done(struct store *store, sqlite3_stmt *query);

/* The same, for a query that did or did not give its one row. */
enum lookup sql_lookup(struct store *store, sqlite3_stmt *query, bool found);

/* For a statement that gives no rows, and for one that gives one number. */
bool sql_finish(struct store *store, sqlite3_stmt *query);
enum lookup sql_number(struct store *store, sqlite3_stmt *query, int64_t *number);

#define sql_run(store, ...) sql_finish(store, sql_query(store, __VA_ARGS__))

/* Several statements, with no values. */
bool sql_script(struct store *store, const char *sql);

/* A column as text: lent and maybe NULL, or cleaned into an array. */
const char *sql_text(sqlite3_stmt *query, int column);
void sql_copy_text(sqlite3_stmt *query, int column, char *out, size_t size);

#define sql_copy(query, column, array) sql_copy_text(query, column, array, sizeof(array))

/* Closes the database, and forgets its prepared statements. */
void sql_disconnect(struct store *store);

/* Checks the database's version, and migrates it if the mode calls for that. */
bool schema_prepare(struct store *store, enum store_mode mode, struct why *why);

/* store_backup() for a path in the locked folder. It reuses any draft that a killed server left. */
bool store_backup_locked(struct store *store, const char *path, struct why *why);

/* A seat's `bot_options`, which the caller frees; NULL unless it has the server's own bot. */
char *seat_options_text(const struct seat_record *seat);

/* What seat_read_row() reads, from column 1 on, of a table that has a seat's columns. */
#define SEAT_COLUMNS                               \
    "token, name, look, bot, player, bot_options," \
    " bot_options IS NULL AND name COLLATE NOCASE IN (SELECT name FROM players)"
bool seat_read_row(sqlite3_stmt *row, const struct game *game, struct seat_record *seat);

/* Parts of saving a match that has finished. */
bool store_settle_pairing(struct store *store, const struct match_record *match);
bool store_record_result(struct store *store, const struct match_record *match);
