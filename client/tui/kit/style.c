#include "client/tui/kit/style.h"

#include "common/memory.h"
#include "common/text.h"

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, OWN = COLOUR_DEFAULT };

/* On a terminal of 256 colours, and on one of 8. */
struct colour {
    int rich, basic;
};

static const struct colour inks[INKS] = {
    [INK_PLAIN] = {OWN, OWN},   [INK_FAINT] = {244, OWN},  [INK_ACCENT] = {32, CYAN},
    [INK_GOOD] = {34, GREEN},   [INK_BAD] = {167, RED},    [INK_WARN] = {172, MAGENTA},
    [INK_WHITE] = {231, WHITE}, [INK_BLACK] = {16, BLACK}, [INK_RED] = {203, RED},
    [INK_GREEN] = {83, GREEN},  [INK_BLUE] = {75, CYAN},   [INK_YELLOW] = {221, YELLOW},
    [INK_CYAN] = {123, CYAN},   [INK_GREY] = {250, WHITE}, [INK_GRID] = {60, BLUE},
};

static const struct paper {
    struct colour colour, ink;
    bool stands_out;   /* so it is reversed where there is no colour */
    bool only_own_ink; /* others would be hard to read on it */
} papers[PAPERS] = {
    {{OWN, OWN}, {OWN, OWN}},
    [PAPER_BAR / PAPER_STEP] = {{24, BLUE}, {231, WHITE}, true, true},
    [PAPER_SELECTED / PAPER_STEP] = {{31, CYAN}, {231, BLACK}, true, true},
    [PAPER_ALERT / PAPER_STEP] = {{124, RED}, {231, WHITE}, true, true},
    [PAPER_WHITE / PAPER_STEP] = {{231, WHITE}, {16, BLACK}, true},
    [PAPER_SPACE / PAPER_STEP] = {{233, BLACK}, {252, WHITE}},
    [PAPER_CURSOR / PAPER_STEP] = {{239, BLACK}, {231, WHITE}},
    [PAPER_REACH / PAPER_STEP] = {{23, BLACK}, {231, WHITE}},
    [PAPER_BLAST / PAPER_STEP] = {{88, RED}, {231, WHITE}},
    [PAPER_SEA / PAPER_STEP] = {{17, BLACK}, {252, WHITE}},
    {{18, BLACK}, {250, WHITE}},
    {{25, BLACK}, {231, WHITE}},
    {{61, BLUE}, {231, WHITE}},
    {{127, BLUE}, {231, WHITE}},
};

struct paint style_paint(unsigned style, int colours)
{
    const struct paper *paper = &papers[(style & PAPER_MASK) / PAPER_STEP];
    unsigned ink = paper->only_own_ink ? INK_PLAIN : style & INK_MASK;
    unsigned emphasis = style & ~(unsigned)(INK_MASK | PAPER_MASK);
    struct colour front = ink == INK_PLAIN ? paper->ink : inks[ink];

    if (colours >= 256)
        return (struct paint){front.rich, paper->colour.rich, emphasis};
    if (ink == INK_FAINT || (ink == INK_GRID && colours < 8))
        emphasis |= DIM;
    if (colours < 8)
        return (struct paint){OWN, OWN, paper->stands_out ? emphasis ^ REVERSE : emphasis};
    if (front.basic == paper->colour.basic || front.basic == OWN)
        front = paper->ink;
    return (struct paint){front.basic, paper->colour.basic, emphasis};
}

char style_ascii(int32_t point)
{
    /* Each string is an ASCII character followed by the characters that it replaces. */
    static const char *const stand_ins[] = {
        "-─–—",   "|│",     "=═",        "!║",     "+┌┐└┘╭╮╰╯├┤┬┴┼", ",∙",
        ".·┄…░▁", "_▂",     ":┆▃▒",      "n▄▅",    "#█▓▀■▆▇━┃┏┓┗┛",  "/╱◤",
        "\\╲◥",   "^▲△↑⇑◓", ">▶▷→⇒◑›»↻", "v▼▽↓⇓◒", "<◀◁←⇐◐‹«↺",      "@●",
        "o○◦□",   "*✶•◆",   "~≈┅┇",      "x×",
    };

    if (point < 0x80)
        return (char)point;
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
        for (const char *rest = stand_ins[i] + 1; *rest;)
            if (text_next(&rest) == point)
                return stand_ins[i][0];
    return '?';
}
