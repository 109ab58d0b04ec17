/* The aids that a player may ask for: the preview of a move, and the threats to a ship. */
#include "common/games/laserwars/wire.h"

/* Plays the action on the board, and tells what came of it. */
static json_t *outcome(struct lw_board *board, int seat, const char *action, struct why *why)
{
    json_auto_t *events = json_array();
    struct action exact;

    if (!lw_act(board, seat, action, &exact, events, why))
        return NULL;
    return json_pack("{ss sO so}", "action", exact.text, "events", events, "view", lw_view(board));
}

/* A beam is reversible, so the ways in to a ship are the paths of beams out of it. */
static json_t *paths_to(const struct lw_board *board, int seat)
{
    json_t *paths = json_array();

    for (int facing = 0; facing < LW_FACINGS; facing++) {
        struct lw_beam beam = {board->ships[seat].cell, facing, LW_ENDLESS};
        json_array_append_new(paths, lw_path_json(board, beam));
    }
    return paths;
}

static json_t *threats_to(const struct lw_board *board, int seat)
{
    struct lw_move wins[LW_MOVES_MAX];
    struct lw_board after = *board;
    int count = lw_result(board) == RESULT_NONE ? lw_winning_moves(board, 1 - seat, wins) : 0;
    json_t *actions = json_array();

    for (int i = 0; i < count; i++)
        json_array_append_new(actions, json_string(lw_move_text(wins[i]).text));
    return json_pack("{so so so*}", "actions", actions, "paths", paths_to(board, seat), "example",
                     count ? outcome(&after, 1 - seat, lw_move_text(wins[0]).text, NULL) : NULL);
}

static json_t *preview(struct lw_board *board, int turn, const json_t *question, struct why *why)
{
    const char *action = NULL;
    bool with_threats = false;

    if (turn == NO_SEAT) {
        why_set(why, "the match is over, so there is no move to preview");
        return NULL;
    }
    if (!field_string(question, "action", FIELD_REQUIRED, &action, why) ||
        !field_bool(question, "threats", FIELD_OPTIONAL, &with_threats, why))
        return NULL;

    json_t *answer = outcome(board, turn, action, why);
    if (answer && with_threats)
        json_object_set_new(answer, "threats", threats_to(board, turn));
    return answer;
}

json_t *lw_query(const struct knowledge *known, const json_t *question, struct why *why)
{
    struct lw_board board;
    int seat = 0;

    if (!lw_board_read(known->view, known->settings, &board, why))
        return NULL;
    if (json_is(question, "ask", "preview"))
        return preview(&board, known->turn, question, why);
    if (!json_is(question, "ask", "threats"))
        why_set(why, "Laserwars answers only \"ask\":\"preview\" and \"ask\":\"threats\"");
    else if (field_int(question, "seat", FIELD_REQUIRED, 0, 1, &seat, why))
        return threats_to(&board, seat);
    return NULL;
}
