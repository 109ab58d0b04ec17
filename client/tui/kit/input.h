/* Keys and mouse events, independent of any terminal. */
#pragma once

#include "common/text.h"

/* A key is a code point, a CONTROL() letter, or one of these. */
enum {
    K_NONE = 0,
    K_TAB = '\t',
    K_ENTER = '\r',
    K_ESCAPE = 0x1b,
    K_BACKSPACE = 0x110000,
    K_DELETE,
    K_BACKTAB,
    K_UP,
    K_DOWN,
    K_LEFT,
    K_RIGHT,
    K_HOME,
    K_END,
    K_PAGE_UP,
    K_PAGE_DOWN,
    K_F1,
    K_CLICK, /* this and the rest come from the mouse */
    K_WHEEL_UP,
    K_WHEEL_DOWN,
};

#define CONTROL(capital) ((capital) - '@')

/* What a clickable region is. A screen numbers its own from TARGET_OWN. */
enum {
    TARGET_NONE, /* a blank area */
    TARGET_KEY,  /* never seen by a screen: the click arrives as the key in `value` */
    TARGET_ROW,  /* of a list or a form; `value` says which */
    TARGET_PREVIOUS,
    TARGET_NEXT,
    TARGET_PAGER,
    TARGET_BANNER,
    TARGET_OWN,
};

struct input {
    int key;
    int target, value; /* of the region under a click or the wheel */
};

/* "Enter", "^N", "s". */
struct phrase key_label(int key);
