/* How a cell looks: an ink (foreground), a paper (background) and any emphasis, joined with |.
 * Screens name a purpose, which the palette maps to a colour for each kind of terminal. Some have
 * no colour, so it must never be all that tells two things apart. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    /* For text on the terminal's own background, be that light or dark. */
    INK_PLAIN,
    INK_FAINT,
    INK_ACCENT,
    INK_GOOD,
    INK_BAD,
    INK_WARN,
    /* For the boards, whose papers are dark everywhere. */
    INK_WHITE,
    INK_BLACK,
    INK_RED,
    INK_GREEN,
    INK_BLUE,
    INK_YELLOW,
    INK_CYAN,
    INK_GREY,
    INK_GRID,
    INKS,
    INK_MASK = 0xff,

    /* Text with no paper keeps the one beneath it. Each paper has its own plain ink. */
    PAPER_STEP = 0x100,
    PAPER_BAR = 1 * PAPER_STEP,
    PAPER_SELECTED = 2 * PAPER_STEP,
    PAPER_ALERT = 3 * PAPER_STEP,
    PAPER_WHITE = 4 * PAPER_STEP, /* with INK_BLACK, for a QR code */
    PAPER_SPACE = 5 * PAPER_STEP,
    PAPER_CURSOR = 6 * PAPER_STEP,
    PAPER_REACH = 7 * PAPER_STEP,
    PAPER_BLAST = 8 * PAPER_STEP,
    PAPER_SEA = 9 * PAPER_STEP, /* and HEAT_STEPS more, ever brighter */
    HEAT_STEPS = 4,
    PAPERS = PAPER_SEA / PAPER_STEP + HEAT_STEPS + 1,
    PAPER_MASK = 0xff00,

    BOLD = 0x10000,
    UNDERLINE = 0x20000,
    REVERSE = 0x40000,
    DIM = 0x80000,
};

enum { COLOUR_DEFAULT = -1 };

/* A style in a terminal's own numbers. */
struct paint {
    int foreground, background;
    unsigned emphasis;
};

/* `colours` is how many the terminal has: 0 with NO_COLOR. */
struct paint style_paint(unsigned style, int colours);

/* What stands for a character where only ASCII can be shown. */
char style_ascii(int32_t point);
