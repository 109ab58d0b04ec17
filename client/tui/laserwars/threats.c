/* The dangers on the board: the paths to a ship, a threat to it, and the line that destroyed it. */
#include "client/tui/laserwars/beams.h"
#include "client/tui/laserwars/board_ui.h"

bool lw_ui_threat(const struct lw_board_ui *board_ui, const struct lw_board *board,
                  struct lw_move *threat)
{
    const struct scene *scene = board_ui->scene;
    struct lw_move wins[LW_MOVES_MAX];

    if (!scene->legal || !scene->aids->threats || lw_result(board) != RESULT_NONE ||
        !lw_winning_moves(board, !scene->seat, wins))
        return false;
    *threat = wins[0];
    scene->aids->warned = true;
    return true;
}

/* A beam is reversible, so the ways in to a ship are the paths of beams out of it. */
static void mark_paths(const struct lw_board *board, int seat, struct grid_picture *picture)
{
    for (int facing = 0; facing < LW_FACINGS; facing++)
        for (struct lw_beam beam = {board->ships[seat].cell, facing, LW_ENDLESS};
             lw_beam_advance(board, &beam);)
            if (picture->marks[beam.cell] == MARK_NONE)
                picture->marks[beam.cell] = MARK_PATH;
}

/* A blast removes the mirrors that led to it, so the beams are traced both before and after. */
static void mark_strike(const struct lw_board *board, int seat, struct lw_move move,
                        struct grid_picture *picture)
{
    struct lw_board before = *board, after = *board;

    lw_apply(&before, seat, move);
    beams_trace_strikes(&before, picture->strike);
    lw_play(&after, seat, move, NULL);
    beams_trace_strikes(&after, picture->strike);
}

static void mark_fatal_move(const struct scene *scene, struct grid_picture *picture)
{
    json_auto_t *state = transcript_state(scene->stream, scene->ply - 1);
    int seat = (scene->ply - 1) % SEATS;
    struct lw_board board;
    struct lw_move move;

    if (lw_board_read(json_object_get(state, "view"), scene->stream->settings, &board, NULL) &&
        lw_move_parse(json_text(scene->state, "action"), board.size, &move, NULL) &&
        lw_check_move(&board, seat, move, NULL))
        mark_strike(&board, seat, move, picture);
}

void lw_ui_mark_dangers(const struct lw_board_ui *board_ui, struct grid_picture *picture)
{
    const struct scene *scene = board_ui->scene;
    const struct lw_board *board = picture->preview ? picture->preview : picture->board;
    struct lw_move threat;

    if (scene->plays && scene->aids->paths)
        mark_paths(board, scene->seat, picture);
    if (lw_ui_threat(board_ui, board, &threat)) {
        mark_strike(board, !scene->seat, threat, picture);
        picture->danger = threat.cell;
    }
    if (scene->ply > 0 && lw_result(picture->board) != RESULT_NONE)
        mark_fatal_move(scene, picture);
}
