/* The tables, as the steps that lead to them. A database's version is the number of steps that it
 * has had. Never edit a step that has been released: add one, and a fixture of the version before.
 */
#include "common/memory.h"
#include "server/store/sql.h"

#include <errno.h>
#include <stdlib.h>

enum {
    APPLICATION_ID = 0x48576176, /* "HWav" */
    /* Only small files are checked whole, or start-up would slow as the history grows. In a larger
     * file, damage is found when the damaged part is read. */
    FULL_CHECK_BYTES_MAX = 4 << 20,
};

#if SQLITE_VERSION_NUMBER < 3035000
#error "SQLite 3.35 or later is needed, for DROP COLUMN"
#endif

static const char *const steps[] = {
    "CREATE TABLE server (id TEXT NOT NULL);"
    "INSERT INTO server VALUES (lower(hex(randomblob(16))));"

    "CREATE TABLE matches ("
    "  id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, game TEXT NOT NULL,"
    "  status INTEGER NOT NULL, private INTEGER NOT NULL, listed INTEGER NOT NULL,"
    "  rematch_of INTEGER NOT NULL, creator INTEGER NOT NULL, chair_token TEXT NOT NULL,"
    "  created TEXT NOT NULL, started TEXT NOT NULL,"
    "  result INTEGER NOT NULL, reason TEXT NOT NULL, plies INTEGER NOT NULL,"
    "  settings TEXT NOT NULL, setup TEXT NOT NULL);"
    "CREATE INDEX matches_by_status ON matches (status);"
    "CREATE INDEX listed_matches ON matches (status) WHERE listed;"

    /* `player` outlives a deleted player, so it is no foreign key. */
    "CREATE TABLE seats ("
    "  match INTEGER NOT NULL REFERENCES matches, seat INTEGER NOT NULL, token TEXT NOT NULL,"
    "  name TEXT NOT NULL, look TEXT NOT NULL, bot INTEGER NOT NULL, player INTEGER NOT NULL,"
    "  level TEXT NOT NULL, think_ms INTEGER NOT NULL, lookahead INTEGER NOT NULL,"
    "  skill INTEGER NOT NULL, PRIMARY KEY (match, seat)) WITHOUT ROWID;"
    "CREATE INDEX seats_by_player ON seats (player, match) WHERE player > 0;"

    "CREATE TABLE plies ("
    "  match INTEGER NOT NULL, ply INTEGER NOT NULL, action TEXT, chance TEXT,"
    "  PRIMARY KEY (match, ply)) WITHOUT ROWID;"

    "CREATE TABLE players ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE COLLATE NOCASE,"
    "  key_hash TEXT NOT NULL, code_hash TEXT NOT NULL, code_expires INTEGER NOT NULL);"

    "CREATE TABLE standings ("
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE, game TEXT NOT NULL,"
    "  wins INTEGER NOT NULL, losses INTEGER NOT NULL, draws INTEGER NOT NULL,"
    "  streak INTEGER NOT NULL, plies INTEGER NOT NULL, rating REAL NOT NULL,"
    "  PRIMARY KEY (player, game)) WITHOUT ROWID;",

    /* Version 2. `bot_options` is JSON, and NULL unless the seat has the server's own bot.
     * json_patch() leaves out the nulls, which are the options that were not set. */
    "ALTER TABLE matches ADD COLUMN rules_version INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE matches ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE matches RENAME COLUMN chair_token TO organizer_token;"
    "ALTER TABLE seats ADD COLUMN bot_options TEXT;"
    "UPDATE seats SET bot_options = json_patch('{}', json_object('level', level,"
    "  'think_ms', nullif(think_ms, -1), 'lookahead', nullif(lookahead, -1),"
    "  'skill', nullif(skill, -1))) WHERE level != '';"
    "ALTER TABLE seats DROP COLUMN level; ALTER TABLE seats DROP COLUMN think_ms;"
    "ALTER TABLE seats DROP COLUMN lookahead; ALTER TABLE seats DROP COLUMN skill;"
    "ALTER TABLE matches ADD COLUMN draw_offered_by INTEGER NOT NULL DEFAULT -1;"
    "ALTER TABLE matches ADD COLUMN unseen_by INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE matches ADD COLUMN fork_ply INTEGER;"
    "ALTER TABLE seats ADD COLUMN aided INTEGER NOT NULL DEFAULT 0;"

    "CREATE TABLE receipts ("
    "  once_hash TEXT PRIMARY KEY, match INTEGER NOT NULL, token TEXT NOT NULL) WITHOUT ROWID;"

    "CREATE TABLE chat ("
    "  match INTEGER NOT NULL, number INTEGER NOT NULL, name TEXT NOT NULL, seat INTEGER NOT NULL,"
    "  recorded INTEGER NOT NULL, text TEXT NOT NULL, once_hash TEXT,"
    "  PRIMARY KEY (match, number)) WITHOUT ROWID;",

    /* Version 3. `clock_ms` is the mover's match clock after the move, if there is one. */
    "ALTER TABLE matches ADD COLUMN ended TEXT;"
    "ALTER TABLE server ADD COLUMN probe BLOB;"
    "CREATE INDEX receipts_by_match ON receipts (match);"
    "ALTER TABLE plies ADD COLUMN clock_ms INTEGER;"

    /* The host's decisions, and challenges. `expires` is in seconds since 1970. */
    "ALTER TABLE matches ADD COLUMN challenge INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE matches ADD COLUMN annulled INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE sanctions ("
    "  id INTEGER PRIMARY KEY, kind INTEGER NOT NULL, name TEXT NOT NULL, address TEXT NOT NULL,"
    "  player INTEGER NOT NULL, expires INTEGER NOT NULL, match INTEGER NOT NULL,"
    "  seat INTEGER NOT NULL);"
    "CREATE TABLE host_keys ("
    "  hash TEXT PRIMARY KEY, kind INTEGER NOT NULL, expires INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE cleared_names ("
    "  name TEXT PRIMARY KEY COLLATE NOCASE, replacement TEXT NOT NULL UNIQUE COLLATE NOCASE"
    ") WITHOUT ROWID;"

    /* A pairing names its match by code and has its own result, so it outlives the match. */
    "CREATE TABLE tournaments ("
    "  id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, name TEXT NOT NULL, game TEXT NOT NULL,"
    "  format INTEGER NOT NULL, status INTEGER NOT NULL, closing INTEGER NOT NULL,"
    "  private INTEGER NOT NULL, games INTEGER NOT NULL, minutes INTEGER NOT NULL,"
    "  no_show_seconds INTEGER NOT NULL, ms_left INTEGER NOT NULL, token TEXT NOT NULL,"
    "  once_hash TEXT NOT NULL, created TEXT NOT NULL, settings TEXT NOT NULL);"
    "CREATE INDEX listed_tournaments ON tournaments (status = 2, id DESC);"
    "CREATE TABLE entrants ("
    "  tournament TEXT NOT NULL, number INTEGER NOT NULL, token TEXT NOT NULL, name TEXT NOT NULL,"
    "  look TEXT NOT NULL, bot INTEGER NOT NULL, player INTEGER NOT NULL, bot_options TEXT,"
    "  entry INTEGER NOT NULL, once_hash TEXT NOT NULL,"
    "  PRIMARY KEY (tournament, number)) WITHOUT ROWID;"
    "CREATE TABLE pairings ("
    "  tournament TEXT NOT NULL, number INTEGER NOT NULL, first INTEGER NOT NULL,"
    "  second INTEGER NOT NULL, match TEXT, result INTEGER NOT NULL, reason TEXT NOT NULL,"
    "  PRIMARY KEY (tournament, number)) WITHOUT ROWID;"
    "CREATE INDEX pairings_by_match ON pairings (match);"

    /* What the loser of a forfeit did. */
    "ALTER TABLE matches ADD COLUMN cause TEXT;"

    /* The private key, in hexadecimal. It is here so that a backup keeps the identity. */
    "ALTER TABLE server ADD COLUMN tls_key TEXT;",
};

static const int64_t CURRENT = COUNT_OF(steps);

static bool read_number(struct store *store, const char *sql, int64_t *number, struct why *why)
{
    return sql_number(store, sql_query(store, sql, ""), number) == LOOKUP_FOUND ||
           refuse(why, "%s (%s)",
                  store->is_damage ? "is damaged" : "cannot be used just now; check its disk",
                  store_error(store));
}

static bool check_contents(struct store *store, struct why *why)
{
    int64_t bytes, sound = true;

    if (!read_number(store,
                     "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
                     &bytes, why))
        return false;
    errno = 0;
    if (bytes <= FULL_CHECK_BYTES_MAX &&
        !read_number(store, "SELECT quick_check = 'ok' FROM pragma_quick_check", &sound, why))
        return false;
    /* SQLite reports a page that it had no memory to read as a finding, and not as an error. */
    return sound ||
           refuse(why, errno == ENOMEM ? "cannot be checked (out of memory)" : "is damaged");
}

static bool read_version(struct store *store, int64_t *version, struct why *why)
{
    int64_t application, tables;

    if (!read_number(store, "PRAGMA application_id", &application, why) ||
        !read_number(store, "PRAGMA user_version", version, why) ||
        !read_number(store, "SELECT count(*) FROM sqlite_master", &tables, why))
        return false;
    if (*version < 0 || (*version ? application != APPLICATION_ID : tables > 0))
        return refuse(why, "is not a highwave database");
    if (*version > CURRENT)
        return refuse(why,
                      "was written by a newer highwave (format %lld; this one reads up to %lld)",
                      (long long)*version, (long long)CURRENT);
    return check_contents(store, why);
}

static bool migrate(struct store *store, int64_t version)
{
    char *stamp = xformat("PRAGMA application_id = %d; PRAGMA user_version = %lld", APPLICATION_ID,
                          (long long)CURRENT);
    bool ok = store_begin(store);

    for (; ok && version < CURRENT; version++)
        ok = sql_script(store, steps[version]);
    ok = ok && sql_script(store, stamp) && store_commit(store);
    store_rollback(store);
    free(stamp);
    return ok;
}

/* A commit writes whole pages, about one for each match that moved, so small pages are cheaper. A
 * pragma that has no effect still succeeds, so the values are read back. */
static bool make_durable(struct store *store, struct why *why)
{
    int64_t durable = false;

    if (!sql_script(store, "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL;"
                           "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                           "PRAGMA fullfsync = ON; PRAGMA wal_autocheckpoint = 4000"))
        return refuse(why, "cannot be written (%s)", store_error(store));
    return read_number(store,
                       "SELECT journal_mode = 'wal' AND synchronous = 2 AND foreign_keys"
                       " FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys",
                       &durable, why) &&
           (durable || refuse(why, "is on a file system that cannot hold a write-ahead log"));
}

/* An older highwave cannot read the result, so the old file is kept first, as highwave.db.v1. */
static bool upgrade_file(struct store *store, int64_t version, struct why *why)
{
    char *backup = xformat("%s.v%d", sqlite3_db_filename(store->database, "main"), (int)version);
    bool ok = (version == 0 || store_backup_locked(store, backup, why)) &&
              (migrate(store, version) || refuse(why, "%s", store_error(store)));

    free(backup);
    return ok || refuse_in(why, "cannot be brought up to date: ");
}

/* Switches to a temporary copy and migrates that. SQLite deletes the copy when it is closed. */
static bool upgrade_copy(struct store *store, int64_t version, struct why *why)
{
    sqlite3 *copy = NULL;

    sqlite3_open("", &copy);
    sqlite3_backup *backup = sqlite3_backup_init(allocated(copy), "main", store->database, "main");
    int status = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy);
    sqlite3_backup_finish(backup);
    sql_disconnect(store);
    store->database = copy;
    return (status == SQLITE_DONE && migrate(store, version)) ||
           refuse(why, "is in an older format, and no temporary copy could be converted (%s)",
                  status == SQLITE_DONE ? store_error(store) : sqlite3_errstr(status));
}

bool schema_prepare(struct store *store, enum store_mode mode, struct why *why)
{
    int64_t version;

    if (!read_version(store, &version, why))
        return false;
    if (mode == STORE_SERVE)
        return make_durable(store, why) &&
               (version == CURRENT || upgrade_file(store, version, why));
    if (version == 0)
        return refuse(why, "is empty");
    return mode == STORE_BACKUP || version == CURRENT || upgrade_copy(store, version, why);
}
