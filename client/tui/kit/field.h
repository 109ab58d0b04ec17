/* One line of text being typed. Zero one to begin. */
#pragma once

#include "client/tui/kit/canvas.h"

enum { FIELD_SIZE = 1280 };

struct field {
    char text[FIELD_SIZE];
    size_t caret;   /* in bytes */
    int max_points; /* 0 for as many as fit */
    bool secret;    /* shown as dots */
    bool selected;  /* the first character typed replaces it all */
};

/* The text starts out selected. */
void field_set(struct field *field, const char *text);

/* Characters, Backspace, Delete, Left, Right, Home, End and Ctrl+U. False for anything else. */
bool field_input(struct field *field, struct input input);

void field_draw(const struct field *field, struct canvas *canvas, struct rect row);
