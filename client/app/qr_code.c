#include "client/app/qr_code.h"

#include <qrencode.h>

void qr_code_make(struct qr_code *qr, const char *text)
{
    QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);

    *qr = (struct qr_code){0};
    if (code && code->width + 2 * QR_BORDER <= QR_SIDE_MAX) {
        qr->side = code->width + 2 * QR_BORDER;
        for (int i = 0; i < code->width * code->width; i++)
            qr->dark[QR_BORDER + i / code->width][QR_BORDER + i % code->width] = code->data[i] & 1;
    }
    QRcode_free(code);
}
