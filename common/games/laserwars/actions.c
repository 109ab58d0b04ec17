/* Actions and the events that they cause, as the wire has them. */
#include "common/games/laserwars/wire.h"
#include "common/memory.h"
#include "common/text.h"

static const char *const verbs[] = {"mirror", "remove", "move", "rotate"};
static const char *const turns[] = {"left", "right"};

const char *const lw_tilt_names[LW_TILTS] = {"slash", "backslash"};

int lw_tilt_parse(const char *text)
{
    static const char *const marks[LW_TILTS] = {"/", "\\"};
    int tilt = text_index(text, lw_tilt_names, LW_TILTS);

    return tilt >= 0 ? tilt : text_index(text, marks, LW_TILTS);
}

struct action lw_move_text(struct lw_move move)
{
    if (move.verb == LW_ROTATE)
        return action_join(verbs[move.verb], turns[move.way], NULL, NULL);

    struct square_name at = square_name(lw_square(move.cell));
    return action_join(verbs[move.verb], at.text,
                       move.verb == LW_PLACE ? lw_tilt_names[move.way] : NULL, NULL);
}

bool lw_move_parse(const char *input, int size, struct lw_move *move, struct why *why)
{
    struct action_words words;
    struct square at;

    if (!action_split(input, &words, why))
        return false;
    int verb = text_index(words.word[0], verbs, COUNT_OF(verbs));
    if (verb < 0 || words.count != (verb == LW_PLACE ? 3 : 2))
        return refuse(why, "an action is 'mirror SQUARE slash' (or backslash), 'remove SQUARE', "
                           "'move SQUARE' or 'rotate left' (or right)");
    if (verb == LW_ROTATE) {
        int turn = text_index(words.word[1], turns, COUNT_OF(turns));
        *move = (struct lw_move){LW_ROTATE, turn, 0};
        return turn >= 0 || refuse(why, "a ship rotates 'left' or 'right'");
    }
    if (!square_parse(words.word[1], size, &at, why))
        return false;
    int tilt = verb == LW_PLACE ? lw_tilt_parse(words.word[2]) : 0;
    *move = (struct lw_move){verb, tilt, lw_cell(at)};
    return tilt >= 0 || refuse(why, "a mirror's tilt is 'slash' or 'backslash'");
}

static json_t *cell_list(const int16_t *cells, int count)
{
    json_t *list = json_array();

    for (int i = 0; i < count; i++)
        json_array_append_new(list, lw_cell_json(cells[i]));
    return list;
}

static void tell_blast(void *events, const struct lw_blast *blast)
{
    json_array_append_new(events, json_pack("{ss so so}", "event", "blast", "bombs",
                                            cell_list(blast->bombs, blast->bomb_count), "squares",
                                            cell_list(blast->cells, blast->cell_count)));
}

static void tell_destroyed(void *events, int seat, bool by_laser)
{
    json_array_append_new(events, json_pack("{ss si ss}", "event", "destroyed", "seat", seat, "by",
                                            by_laser ? "laser" : "blast"));
}

bool lw_act(struct lw_board *board, int seat, const char *input, struct action *exact,
            json_t *events, struct why *why)
{
    struct lw_move move;

    if (!lw_move_parse(input, board->size, &move, why) || !lw_check_move(board, seat, move, why))
        return false;
    *exact = lw_move_text(move);
    lw_play(board, seat, move, &(struct lw_observer){tell_blast, tell_destroyed, events});
    return true;
}

json_t *lw_path_json(const struct lw_board *board, struct lw_beam beam)
{
    json_t *path = json_array();

    while (lw_beam_advance(board, &beam))
        json_array_append_new(path, lw_cell_json(beam.cell));
    return path;
}

json_t *lw_view(const struct lw_board *board)
{
    json_t *view = lw_grid(board), *beams = json_array();

    for (int seat = 0; seat < SEATS; seat++)
        json_array_append_new(beams, lw_path_json(board, lw_beam_of(board, seat)));
    json_object_set_new(view, "beams", beams);
    return view;
}
