/* What frames every screen: a header, perhaps a toolbar, and at the bottom a message and the keys
 * that work now. A click on a button arrives as its key, so mouse and keyboard share one path. */
#pragma once

#include "client/tui/kit/canvas.h"

/* A list of them ends with a NULL label. */
struct button {
    int key; /* K_NONE for a label alone */
    const char *label;
    bool on;     /* shown pressed */
    bool hidden; /* skipped, so that a screen can write its list as one initializer */
};

/* The area between header and footer. */
struct rect rect_body(const struct canvas *canvas);

/* The top row. `detail` and `right` may be NULL. Gives the body. */
struct rect header_draw(struct canvas *canvas, const char *title, const char *detail,
                        const char *right);

/* The last two rows. The message may be NULL. */
void footer_draw(struct canvas *canvas, unsigned style, const char *message,
                 const struct button *buttons);

/* Draws a toolbar or a line of keys, and returns how many of the area's rows it used. */
int buttons_draw(struct canvas *canvas, struct rect area, const struct button *buttons);

/* The tab that a digit or Tab leads to, or -1 for any other key. */
int tab_of_key(int key, int current, int count);

/* Draws a box of text at the bottom of an area, and shrinks the area by its height. `buttons` may
 * be NULL. */
void card_draw(struct canvas *canvas, struct rect *area, unsigned style, const char *title,
               const char *text, const struct button *buttons);

/* Draws in the last column of `area`, unless `total` rows fit. A click on its upper or lower half
 * arrives as `up_key` or `down_key`. */
void scrollbar_draw(struct canvas *canvas, struct rect area, int top, int total, int up_key,
                    int down_key);

/* At most that large, in the middle of `within`. */
struct rect rect_centred(struct rect within, int width, int height);
