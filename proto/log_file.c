#include "proto/log_file.h"

#include "common/memory.h"
#include "common/os/file.h"
#include "proto/frame.h"
#include "proto/message.h"

#include <stdlib.h>
#include <string.h>

static bool add_line(struct transcript *log, const struct line *line, struct why *why)
{
    json_auto_t *message = json_read_object(line->bytes, line->length, why);

    if (!message)
        return false;
    if (!*json_text(message, "type"))
        return refuse(why, "\"type\" is missing; a log has one message a line");
    if (message_is(message, "start") && log->start)
        return refuse(why, "a second match starts; a log holds one");
    if (!transcript_add(log, message, why))
        return false;
    if (message_is(message, "start"))
        log->start_line_number = line->number;
    else if (message_is(message, "state"))
        log->states[log->state_count - 1].line_number = line->number;
    else if (message_is(message, "over"))
        log->over_line_number = line->number;
    return true;
}

static bool add_lines(struct transcript *log, struct framer *framer, struct why *why)
{
    struct line line;

    for (enum frame_status status; (status = framer_peek(framer, &line)) != FRAME_NEED_MORE;) {
        if (status == FRAME_TOO_LONG)
            return refuse(why, "line %zu is over 1 MiB long", line.number);
        if (!add_line(log, &line, why))
            return refuse_in(why, "line %zu: ", line.number);
        framer_skip(framer);
    }
    return true;
}

bool log_parse(const char *text, size_t length, struct transcript *log, struct why *why)
{
    struct framer framer = {.limit = SERVER_LINE_MAX};
    bool ok = true;

    for (size_t done = 0, piece; ok && done < length; done += piece) {
        piece = length - done < SERVER_LINE_MAX ? length - done : SERVER_LINE_MAX;
        framer_feed(&framer, text + done, piece);
        if (done + piece == length)
            framer_feed(&framer, "\n", 1);
        ok = add_lines(log, &framer, why);
    }
    framer_clear(&framer);
    if (ok && !log->start)
        return refuse(why, "line 1: the log is empty: it has no \"start\"");
    if (ok && !log->newest)
        return refuse(why, "line %zu: the log is incomplete: no state follows \"start\"",
                      log->start_line_number);
    return ok;
}

bool log_read(const char *path, struct transcript *log, struct why *why)
{
    size_t length;
    char *text = file_read_text(path, LOG_FILE_MAX, &length, why);

    if (!text)
        return false;
    bool ok = log_parse(text, length, log, why) || refuse_in(why, "%s: ", path);
    free(text);
    return ok;
}

void log_write_message(const json_t *message, FILE *out)
{
    char *line = allocated(json_dumps(message, JSON_COMPACT));

    text_write(line, out);
    fputc('\n', out);
    free(line);
}

char *log_text(const struct transcript *log, size_t *length)
{
    char *text = NULL;
    FILE *out = allocated(open_memstream(&text, length));

    log_write_message(log->start, out);
    for (int i = 0; i < log->state_count; i++)
        text_write(log->states[i].line, out);
    if (log->over)
        log_write_message(log->over, out);
    fclose(out);
    return allocated(text);
}

struct phrase log_file_name(const json_t *start)
{
    static const char safe[] = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    struct phrase stem = text_format("%.20s-%.20s-%.16s", json_text(start, "started"),
                                     json_text(start, "game"), json_text(start, "match"));
    size_t kept = 0;

    for (const char *letter = stem.text; *letter; letter++)
        if (strchr(safe, *letter))
            stem.text[kept++] = *letter;
    return text_format("%.*s.jsonl", (int)kept, stem.text);
}
