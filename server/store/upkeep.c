/* What a long-running server does to its own store: pruning, and the health check's write. */
#include "server/store/sql.h"

/* The probe needs about as much room as a new match does. */
enum { ROWS_PER_SEARCH = 256, PROBE_BYTES = 8192 };

/* A match that ended under an older release has no `ended`. A cancelled one is no part of anyone's
 * history, so either age will do for it. */
int store_find_expired(struct store *store, struct retention retention, int64_t *after,
                       int64_t *ids, int limit)
{
    sqlite3_stmt *query = sql_query(
        store,
        "SELECT id, status >= ?2 AND NOT EXISTS (SELECT 1 FROM pairings WHERE match = code) AND ("
        "  ?4 > 0 AND age >= ?4 AND (status = ?3 OR private) OR"
        "  ?5 > 0 AND age >= ?5 AND (status = ?3 OR"
        "    NOT EXISTS (SELECT 1 FROM seats WHERE match = id AND player > 0)))"
        " FROM (SELECT *, julianday(?6) - julianday(coalesce(ended, max(created, started))) AS age"
        "  FROM matches) WHERE id > ?1 ORDER BY id",
        "liiiis", *after, MATCH_FINISHED, MATCH_CANCELLED, retention.private_days,
        retention.guest_days, clock_timestamp().text);
    int count = 0;

    for (int rows = 0; rows < ROWS_PER_SEARCH && count < limit && sql_row(query); rows++) {
        *after = sqlite3_column_int64(query, 0);
        if (sqlite3_column_int(query, 1))
            ids[count++] = *after;
    }
    return sql_done(store, query) ? count : -1;
}

bool store_delete_match(struct store *store, int64_t id, int *plies)
{
    if (!sql_run(store,
                 "DELETE FROM plies WHERE match = ?1 AND"
                 " ply > (SELECT max(ply) FROM plies WHERE match = ?1) - ?2",
                 "li", id, *plies))
        return false;
    *plies -= sqlite3_changes(store->database);
    if (*plies == 0)
        return sql_run(store, "UPDATE matches SET status = ?, listed = 0 WHERE id = ?", "il",
                       MATCH_CANCELLED, id);
    /* After a restart the id may be used again, so nothing may still name it. */
    return sql_run(store, "UPDATE sanctions SET match = 0, seat = ? WHERE match = ?", "il", NO_SEAT,
                   id) &&
           sql_run(store, "DELETE FROM chat WHERE match = ?", "l", id) &&
           sql_run(store, "DELETE FROM receipts WHERE match = ?", "l", id) &&
           sql_run(store, "DELETE FROM seats WHERE match = ?", "l", id) &&
           sql_run(store, "DELETE FROM matches WHERE id = ?", "l", id);
}

/* Writing to a file that has been deleted works, but nothing would be left after a restart. */
bool store_write_probe(struct store *store)
{
    int has_moved = 0;

    sqlite3_file_control(store->database, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (has_moved)
        return store_note_damage(store, "the database has been moved or deleted");
    return sql_run(store, "UPDATE server SET probe = randomblob(?)", "i", PROBE_BYTES);
}
