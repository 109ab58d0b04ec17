/* One line of text being typed. Zero one to begin. */
#pragma once

#include "client/tui/kit/canvas.h"

enum { FIELD_SIZE = 1280 };

struct text_field {
    char text[FIELD_SIZE];
    size_t caret;   /* in bytes */
    int max_points; /* 0 for as many as fit */
    bool secret;    /* shown as dots */
    bool selected;  /* the first character typed replaces it all */
};

/* The text starts out selected. */
void text_field_set(struct text_field *field, const char *text);

/* Characters, Backspace, Delete, Left, Right, Home, End and Ctrl+U. False for anything else. */
bool text_field_input(struct text_field *field, struct input input);

void text_field_draw(const struct text_field *field, struct canvas *canvas, struct rect row);
