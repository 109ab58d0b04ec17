/* Turns the bytes that a terminal sends into keys and mouse events.
 *
 * ncurses is not used for this. It merges or reorders mouse reports that arrive together, and it
 * hands over a sequence that terminfo lacks as Esc and letters, which would then act as commands.
 * Here a sequence is always consumed whole, and one that is not understood means nothing. */
#pragma once

#include "client/tui/kit/input.h"

struct decoded {
    size_t length; /* of the bytes used; 0 if they are only the beginning of something */
    int key;       /* K_NONE if they mean nothing */
    int x, y;      /* of a click or the wheel, from 0 */
};

/* Decodes the first event in the bytes. Text is in the locale's encoding. A lone Esc byte is
 * incomplete, and only the caller's timeout can tell that it is the Esc key. */
struct decoded decode_input(const char *bytes, size_t length);
