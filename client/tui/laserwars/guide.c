/* What the player can do now, and what the move under the cursor would bring. */
#include "client/tui/laserwars/board_ui.h"

#include "client/app/words.h"

static void guide_preview(const struct lw_board_ui *board_ui, const struct preview *preview,
                          struct guide *guide)
{
    static const char *const actions[TOOLS] = {"Put a / mirror on ",    "Put a \\ mirror on ",
                                               "Remove the mirror on ", "Move to ",
                                               "Rotate left",           "Rotate right"};
    const struct lw_ship *ships = preview->board.ships;
    const char *outcome = board_ui->tool >= TOOL_LEFT
                              ? "Enter or a click on your ship makes the move."
                              : "Enter or a second click makes the move.";
    unsigned style = BOLD;
    int seat = board_ui->scene->seat;
    const struct phrase opens =
        text_format("After that, %s!", wording("threat.warning", lw_colours[!seat], NULL).text);
    struct lw_move threat;

    if (!ships[seat].alive) {
        outcome = ships[!seat].alive ? "WARNING: that destroys your own ship!"
                                     : "WARNING: that destroys both ships!";
        style = PAPER_ALERT | BOLD;
    } else if (!ships[!seat].alive) {
        outcome = "That destroys the enemy!";
        style = INK_GOOD | BOLD;
    } else if (lw_ui_threat(board_ui, &preview->board, &threat)) {
        outcome = opens.text;
        style = PAPER_ALERT | BOLD;
    } else if (events_include(preview->events, "blast")) {
        outcome = "That sets off a bomb.";
    } else if (lw_ui_threat(board_ui, &board_ui->board, &threat)) {
        outcome = "That stops the threat.";
        style = INK_GOOD | BOLD;
    }
    guide_say(guide, style, "%s%s. %s", actions[board_ui->tool],
              board_ui->tool >= TOOL_LEFT ? "" : square_name(board_ui->window.cursor).text,
              outcome);
    guide->tip = "Dotted lines show where the beams would go. Each mirror that a beam hits makes "
                 "it longer.";
}

void lw_ui_guide(void *board, struct guide *guide)
{
    static const char *const wants[] = {
        [LW_PLACE] = "an empty square for a mirror, or your ship to move it",
        [LW_REMOVE] = "one of your own mirrors to remove",
        [LW_STEP] = "a marked square next to your ship",
        [LW_ROTATE] = "another tool",
    };
    const struct lw_board_ui *board_ui = board;
    struct lw_move threat;

    if (!board_ui->readable)
        return;

    struct preview preview = lw_ui_preview(board_ui);
    if (preview.legal) {
        guide_preview(board_ui, &preview, guide);
    } else if (lw_ui_threat(board_ui, &board_ui->board, &threat)) {
        guide_say(
            guide, PAPER_ALERT | BOLD, "Your move. %s",
            words_warning(&laserwars_game, board_ui->scene->seat, lw_move_text(threat).text).text);
        guide->tip =
            "! marks that move, and ┅ its beam. Step aside, or bend the beam with a mirror.";
    } else {
        guide_say(guide, BOLD, "Your move, %s. Pick %s.", lw_colours[board_ui->scene->seat],
                  wants[lw_ui_tools[board_ui->tool].move.verb]);
        guide->tip = "Both lasers are always on. Steer yours onto the other ship with mirrors, and "
                     "keep out of theirs.";
    }
    json_decref(preview.events);
    guide_key(guide, K_NONE, "Arrows pick");
    guide_key(guide, K_ENTER, preview.legal ? "Make the move" : "Select");
    if (board_ui->tool <= TOOL_BACKSLASH)
        guide_key(guide, ' ', "Flip the mirror");
    else
        guide_key(guide, K_ESCAPE, "Back");
}
