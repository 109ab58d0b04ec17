#include "server/caps.h"
#include "server/store/sql.h"

bool store_add_chat(struct store *store, int64_t match, json_t *line, const char *once_hash)
{
    sqlite3_stmt *query =
        sql_query(store, "SELECT max(number) FROM chat WHERE match = ?", "l", match);
    int64_t last;

    if (sql_number(store, query, &last) == LOOKUP_FAILED)
        return false;
    json_object_set_new(line, "number", json_integer(last + 1));
    return sql_run(store,
                   "INSERT INTO chat (match, number, name, seat, recorded, text, once_hash)"
                   " VALUES (?, ?, ?, ?, ?, ?, ?)",
                   "llsiiss", match, last + 1, json_text(line, "name"),
                   message_seat_of(line, "seat"), json_flag(line, "recorded"),
                   json_text(line, "text"), once_hash) &&
           sql_run(store, "DELETE FROM chat WHERE match = ? AND number <= ?", "ll", match,
                   last + 1 - CHAT_LINES_KEPT);
}

/* A line whose text is damaged cannot be packed, and so is left out. */
bool store_load_chat(struct store *store, int64_t match, const char *once_hash, json_t *lines)
{
    sqlite3_stmt *query =
        sql_query(store,
                  "SELECT number, name, seat, recorded, text FROM chat WHERE"
                  " match = ?1 AND (?2 IS NULL OR once_hash = ?2) ORDER BY number",
                  "ls", match, once_hash);

    while (sql_row(query))
        json_array_append_new(
            lines, json_pack("{sI ss so sb ss}", "number", sqlite3_column_int64(query, 0), "name",
                             sql_text(query, 1), "seat", message_seat(sqlite3_column_int(query, 2)),
                             "recorded", sqlite3_column_int(query, 3), "text", sql_text(query, 4)));
    return sql_done(store, query);
}
