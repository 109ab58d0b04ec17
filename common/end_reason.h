/* Why a match ended, apart from the one reason that each game supplies for its own rules. The wire,
 * logs and the store hold the name; client/wording.json has what a player is told. */
#pragma once

enum end_reason {
    END_MOVE_LIMIT,
    END_RESIGNED,
    END_ABANDONED,
    END_AGREED,
    END_STALLED,
    END_OUT_OF_TIME,
    END_RULED,
    END_FORFEIT,
    END_OTHER
};

enum end_winner { WINNER_EITHER_WAY, WINNER_ALWAYS, WINNER_NEVER };

extern const struct end_reason_info {
    const char *name; /* NULL for END_OTHER */
    enum end_winner winner;
} end_reasons[END_OTHER + 1];

/* END_OTHER for a game's own reason, and for one that a later version adds. */
enum end_reason end_reason_find(const char *name);
