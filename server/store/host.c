/* What the host has decided: sanctions, temporary keys and cleared names. */
#include "server/store/sql.h"

bool store_add_sanction(struct store *store, const struct sanction *sanction)
{
    return sql_run(store,
                   "INSERT INTO sanctions (id, kind, name, address, player, expires, match, seat)"
                   " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                   "iissllli", sanction->id, sanction->kind, sanction->person.name,
                   sanction->person.address, sanction->person.player_id, sanction->expires,
                   sanction->match_id, sanction->seat);
}

bool store_drop_sanctions(struct store *store, int id, int64_t now)
{
    return sql_run(store, "DELETE FROM sanctions WHERE id = ? OR expires <= ?", "il", id, now);
}

bool store_each_sanction(struct store *store, sanction_visitor *visit, void *context)
{
    sqlite3_stmt *query = sql_query(
        store,
        "SELECT id, kind, name, address, player, expires, match, seat FROM sanctions ORDER BY id",
        "");

    while (sql_row(query)) {
        struct sanction sanction = {
            .id = sqlite3_column_int(query, 0),
            .kind = sqlite3_column_int(query, 1),
            .person.player_id = sqlite3_column_int64(query, 4),
            .expires = sqlite3_column_int64(query, 5),
            .match_id = sqlite3_column_int64(query, 6),
            .seat = sqlite3_column_int(query, 7),
        };
        sql_copy(query, 2, sanction.person.name);
        sql_copy(query, 3, sanction.person.address);
        visit(context, &sanction);
    }
    return sql_done(store, query);
}

bool store_add_host_key(struct store *store, const char *hash, int kind, int64_t expires)
{
    return sql_run(store, "INSERT INTO host_keys (hash, kind, expires) VALUES (?, ?, ?)", "sil",
                   hash, kind, expires);
}

bool store_drop_host_keys(struct store *store, const char *hash, int64_t now)
{
    return sql_run(store, "DELETE FROM host_keys WHERE hash = ? OR expires <= ?", "sl", hash, now);
}

enum lookup store_find_host_key(struct store *store, const char *hash, int64_t now, int64_t *kind)
{
    return sql_number(store,
                      sql_query(store, "SELECT kind FROM host_keys WHERE hash = ? AND expires > ?",
                                "sl", hash, now),
                      kind);
}

enum lookup store_find_cleared_name(struct store *store, const char *name,
                                    struct cleared_name *cleared)
{
    sqlite3_stmt *query = sql_query(
        store, "SELECT name, replacement FROM cleared_names WHERE name = ?1 OR replacement = ?1",
        "s", name);
    bool found = sql_row(query);

    if (found) {
        sql_copy(query, 0, cleared->name);
        sql_copy(query, 1, cleared->replacement);
    }
    return sql_lookup(store, query, found);
}

enum lookup store_find_name(struct store *store, const char *name)
{
    sqlite3_stmt *query =
        sql_query(store,
                  "SELECT 1 FROM players WHERE name = ?1"
                  " UNION ALL SELECT 1 FROM seats WHERE name = ?1 COLLATE NOCASE"
                  " UNION ALL SELECT 1 FROM entrants WHERE name = ?1 COLLATE NOCASE"
                  " UNION ALL SELECT 1 FROM tournaments WHERE name = ?1 COLLATE NOCASE"
                  " UNION ALL SELECT 1 FROM chat WHERE name = ?1 COLLATE NOCASE",
                  "s", name);

    return sql_lookup(store, query, sql_row(query));
}

static bool rename_everywhere(struct store *store, const char *from, const char *to)
{
    static const char *const updates[] = {
        "UPDATE players SET name = ?2 WHERE name = ?1",
        "UPDATE seats SET name = ?2 WHERE name = ?1 COLLATE NOCASE",
        "UPDATE entrants SET name = ?2 WHERE name = ?1 COLLATE NOCASE",
        "UPDATE tournaments SET name = ?2 WHERE name = ?1 COLLATE NOCASE",
        "UPDATE chat SET name = ?2 WHERE name = ?1 COLLATE NOCASE",
        "UPDATE sanctions SET name = ?2 WHERE name = ?1 COLLATE NOCASE",
        NULL,
    };

    for (const char *const *update = updates; *update; update++)
        if (!sql_run(store, *update, "ss", from, to))
            return false;
    return true;
}

bool store_clear_name(struct store *store, const struct cleared_name *cleared)
{
    return sql_run(store, "INSERT INTO cleared_names (name, replacement) VALUES (?, ?)", "ss",
                   cleared->name, cleared->replacement) &&
           rename_everywhere(store, cleared->name, cleared->replacement);
}

bool store_restore_name(struct store *store, const struct cleared_name *cleared)
{
    return sql_run(store, "DELETE FROM cleared_names WHERE name = ?", "s", cleared->name) &&
           rename_everywhere(store, cleared->replacement, cleared->name);
}
