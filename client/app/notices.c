#include "client/app/notices.h"

#include "client/app/wording.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "proto/request_host.h"

#include <ctype.h>
#include <stdlib.h>

/* The program has several connections to a server, and each gets its own copy. */
enum { REPEAT_MS = 3000 };

void notices_tell(struct app *app, const char *text)
{
    struct notices *notices = &app->notices;
    int64_t now = clock_ms();
    char clean[NOTICE_SIZE];

    if (now > notices->told_at + REPEAT_MS)
        json_object_clear(notices->recent);
    if (json_object_get(notices->recent, text_clean(clean, sizeof clean, text)))
        return;
    json_object_set_new(notices->recent, clean, json_true());
    notices->told_at = now;
    if (notices->listener)
        notices->listener(notices->context, clean);
}

void notices_receive(struct app *app, const json_t *message)
{
    if (message_is(message, "announcement")) {
        /* The text may be too long for a phrase. */
        char *line = xformat("%s%s", wording("host.announcement", NULL, "").text,
                             json_text(message, "text"));
        notices_tell(app, line);
        free(line);
    } else if (message_is_removal(message)) {
        struct phrase line = text_format("%s.", message_cause(message));
        *line.text = (char)toupper((unsigned char)*line.text);
        notices_tell(app, line.text);
    } else if (message_is(message, "renamed")) {
        notices_tell(app, wording("host.renamed", json_text(message, "name"), NULL).text);
    }
}
