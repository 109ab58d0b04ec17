/* A link as a QR code, for a phone to read off the terminal. */
#pragma once

#include <stdbool.h>

enum { QR_SIDE_MAX = 64, QR_BORDER = 2 };

/* The side includes a light border, and is 0 if the text is too long. A terminal draws two rows in
 * a line, so the row after the last can be read too. */
struct qr_code {
    int side;
    bool dark[QR_SIDE_MAX + 1][QR_SIDE_MAX];
};

void qr_code_make(struct qr_code *qr, const char *text);
