#include "server/store/sql.h"

/* Everyone has a career in every game, whether or not `standings` has a row for it. */
#define STANDINGS                                                                  \
    "SELECT name, wins, losses, draws, streak, plies, coalesce(rating, ?2) AS elo" \
    " FROM players LEFT JOIN standings ON player = id AND game = ?1"

enum lookup store_find_player(struct store *store, const char *name, struct player_record *player)
{
    sqlite3_stmt *query = sql_query(
        store, "SELECT id, name, key_hash, code_hash, code_expires FROM players WHERE name = ?",
        "s", name);
    bool found = sql_row(query);

    if (found) {
        player->id = sqlite3_column_int64(query, 0);
        sql_copy(query, 1, player->name);
        sql_copy(query, 2, player->key_hash.text);
        sql_copy(query, 3, player->code_hash.text);
        player->code_expires = sqlite3_column_int64(query, 4);
    }
    return sql_lookup(store, query, found);
}

enum lookup store_find_look_alike(struct store *store, const struct name_shape *shape,
                                  char name[NAME_SIZE])
{
    sqlite3_stmt *query = sql_query(store, "SELECT name FROM players", "");
    bool found = false;

    while (!found && sql_row(query)) {
        sql_copy_text(query, 0, name, NAME_SIZE);
        found = name_looks_like(name, shape);
    }
    return sql_lookup(store, query, found);
}

bool store_count_players(struct store *store, int64_t *count)
{
    return sql_number(store, sql_query(store, "SELECT count(*) FROM players", ""), count) ==
           LOOKUP_FOUND;
}

bool store_save_player(struct store *store, const struct player_record *player)
{
    return sql_run(store,
                   "INSERT INTO players (id, name, key_hash, code_hash, code_expires)"
                   " VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5) ON CONFLICT (id)"
                   " DO UPDATE SET key_hash = ?3, code_hash = ?4, code_expires = ?5",
                   "lsssl", player->id, player->name, player->key_hash.text, player->code_hash.text,
                   player->code_expires);
}

bool store_delete_player(struct store *store, int64_t id)
{
    return sql_run(store, "DELETE FROM players WHERE id = ?", "l", id);
}

static struct career read_career(sqlite3_stmt *row)
{
    return (struct career){
        .wins = sqlite3_column_int(row, 1),
        .losses = sqlite3_column_int(row, 2),
        .draws = sqlite3_column_int(row, 3),
        .streak = sqlite3_column_int(row, 4),
        .plies = sqlite3_column_int64(row, 5),
        .rating = sqlite3_column_double(row, 6),
    };
}

int store_rank_players(struct store *store, const struct game *game, int offset,
                       struct ranked_player *players, int limit)
{
    sqlite3_stmt *query =
        sql_query(store, STANDINGS " ORDER BY elo DESC, wins DESC, name LIMIT ?3 OFFSET ?4", "siii",
                  game->name, RATING_START, limit, offset);
    int count = 0;

    for (; count < limit && sql_row(query); count++) {
        sql_copy(query, 0, players[count].name);
        players[count].career = read_career(query);
    }
    return sql_done(store, query) ? count : -1;
}

/* Missing for a guest, a bot, and a player who was deleted during the match. */
static enum lookup find_career(struct store *store, const struct match_record *match, int seat,
                               struct career *career)
{
    *career = (struct career){.rating = rating_of_bot(match->game, &match->seats[seat])};
    if (!match->seats[seat].player_id)
        return LOOKUP_MISSING;

    sqlite3_stmt *query = sql_query(store, STANDINGS " WHERE id = ?3", "sil", match->game->name,
                                    RATING_START, match->seats[seat].player_id);
    bool found = sql_row(query);
    if (found)
        *career = read_career(query);
    return sql_lookup(store, query, found);
}

double store_rating(struct store *store, const struct match_record *match, int seat)
{
    struct career career;

    find_career(store, match, seat, &career);
    return career.rating;
}

bool store_record_result(struct store *store, const struct match_record *match)
{
    struct career before[SEATS];
    enum lookup found[SEATS];

    if (!rating_counts(match))
        return true;
    for (int seat = 0; seat < SEATS; seat++)
        if ((found[seat] = find_career(store, match, seat, &before[seat])) == LOOKUP_FAILED)
            return false;
    for (int seat = 0; seat < SEATS; seat++) {
        struct career now = career_after(before[seat], match, seat, before[1 - seat].rating);
        if (found[seat] == LOOKUP_FOUND &&
            !sql_run(store,
                     "INSERT OR REPLACE INTO standings (player, game, wins, losses, draws, streak,"
                     " plies, rating) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                     "lsiiiild", match->seats[seat].player_id, match->game->name, now.wins,
                     now.losses, now.draws, now.streak, now.plies, now.rating))
            return false;
    }
    return true;
}
