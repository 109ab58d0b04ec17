#include "server/store/sql.h"

#include "common/memory.h"
#include "common/text.h"

#include <assert.h>
#include <stdarg.h>

static bool note_failure(struct store *store)
{
    int code = sqlite3_errcode(store->database);

    store->is_damage = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    return refuse(&store->error, "%s", sqlite3_errmsg(store->database));
}

bool store_note_damage(struct store *store, const char *what)
{
    store->is_damage = true;
    return refuse(&store->error, "%s", what);
}

bool store_error_is_temporary(const struct store *store)
{
    return !store->is_damage;
}

static sqlite3_stmt *prepare(struct store *store, const char *sql)
{
    int i = 0;

    while (store->statements[i].sql && store->statements[i].sql != sql)
        i++;
    assert(i < STATEMENTS_MAX - 1);
    store->statements[i].sql = sql;
    if (!store->statements[i].prepared &&
        sqlite3_prepare_v2(store->database, sql, -1, &store->statements[i].prepared, NULL))
        note_failure(store);
    return store->statements[i].prepared;
}

sqlite3_stmt *sql_query(struct store *store, const char *sql, const char *kinds, ...)
{
    sqlite3_stmt *query = prepare(store, sql);
    va_list values;

    va_start(values, kinds);
    for (int i = 1; query && *kinds; i++, kinds++) {
        if (*kinds == 'i')
            sqlite3_bind_int(query, i, va_arg(values, int));
        else if (*kinds == 'l')
            sqlite3_bind_int64(query, i, va_arg(values, int64_t));
        else if (*kinds == 'd')
            sqlite3_bind_double(query, i, va_arg(values, double));
        else
            sqlite3_bind_text(query, i, va_arg(values, const char *), -1, SQLITE_STATIC);
    }
    va_end(values);
    return query;
}

bool sql_row(sqlite3_stmt *query)
{
    return query && sqlite3_step(query) == SQLITE_ROW;
}

/* A reset repeats the error of the last step. */
bool sql_done(struct store *store, sqlite3_stmt *query)
{
    return query && (sqlite3_reset(query) == SQLITE_OK || note_failure(store));
}

enum lookup sql_lookup(struct store *store, sqlite3_stmt *query, bool found)
{
    if (!sql_done(store, query))
        return LOOKUP_FAILED;
    return found ? LOOKUP_FOUND : LOOKUP_MISSING;
}

bool sql_finish(struct store *store, sqlite3_stmt *query)
{
    sql_row(query);
    return sql_done(store, query);
}

enum lookup sql_number(struct store *store, sqlite3_stmt *query, int64_t *number)
{
    bool found = sql_row(query);

    *number = found ? sqlite3_column_int64(query, 0) : 0;
    return sql_lookup(store, query, found);
}

bool sql_script(struct store *store, const char *sql)
{
    return sqlite3_exec(store->database, sql, NULL, NULL, NULL) == SQLITE_OK || note_failure(store);
}

void sql_disconnect(struct store *store)
{
    for (int i = 0; i < STATEMENTS_MAX; i++) {
        sqlite3_finalize(store->statements[i].prepared);
        store->statements[i].prepared = NULL;
    }
    sqlite3_close(store->database);
}

const char *sql_text(sqlite3_stmt *query, int column)
{
    if (sqlite3_column_type(query, column) == SQLITE_NULL)
        return NULL;
    /* SQLite gives NULL for lack of memory too, which must not pass for a lost move. */
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text || sqlite3_errcode(sqlite3_db_handle(query)) != SQLITE_NOMEM ? text
                                                                             : allocated(NULL);
}

void sql_copy_text(sqlite3_stmt *query, int column, char *out, size_t size)
{
    const char *text = sql_text(query, column);
    text_clean(out, size, text ? text : "");
}

const char *store_error(const struct store *store)
{
    return store->error.text;
}

bool store_begin(struct store *store)
{
    return sql_run(store, "BEGIN IMMEDIATE", "");
}

bool store_begin_reading(struct store *store)
{
    return sql_script(store, "BEGIN");
}

bool store_commit(struct store *store)
{
    return sql_run(store, "COMMIT", "");
}

/* SQLite has rolled back by itself after some errors. */
void store_rollback(struct store *store)
{
    if (!sqlite3_get_autocommit(store->database))
        sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
}
