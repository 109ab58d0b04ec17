#include "server/store/sql.h"

#include <sodium.h>
#include <string.h>

enum { KEY_BYTES_MAX = 64 };

static bool store_new_key(struct store *store, const unsigned char *key, size_t size)
{
    char digits[2 * KEY_BYTES_MAX + 1];
    bool ok = store_begin(store) &&
              sql_run(store, "UPDATE server SET tls_key = ?", "s",
                      sodium_bin2hex(digits, sizeof digits, key, size)) &&
              store_commit(store);

    store_rollback(store);
    return ok;
}

bool store_own_key(struct store *store, unsigned char *key, size_t size)
{
    sqlite3_stmt *query = sql_query(store, "SELECT tls_key FROM server", "");
    const char *digits = sql_row(query) ? sql_text(query, 0) : NULL;
    bool is_sound = digits && strlen(digits) == 2 * size &&
                    sodium_hex2bin(key, size, digits, 2 * size, NULL, NULL, NULL) == 0;

    if (!sql_done(store, query))
        return false;
    if (!digits)
        return store_new_key(store, key, size);
    return is_sound || store_note_damage(store, "the server's key");
}
