#include "proto/log_file.h"

#include "common/memory.h"
#include "common/os/file.h"
#include "proto/frame.h"
#include "proto/message.h"

#include <stdlib.h>
#include <string.h>

/* Indenting makes a message several times as long. */
enum { INDENTED_MESSAGE_MAX = 8 * SERVER_LINE_MAX };

static bool add_message(struct transcript *log, json_t *message, size_t line, struct why *why)
{
    if (!*json_text(message, "type"))
        return refuse(why, "\"type\" is missing; a log is a series of messages");
    if (message_is(message, "start") && log->start)
        return refuse(why, "a second match starts; a log holds one");
    if (!transcript_add(log, message, why))
        return false;
    if (message_is(message, "start"))
        log->start_line_number = line;
    else if (message_is(message, "state"))
        log->states[log->state_count - 1].line_number = line;
    else if (message_is(message, "over"))
        log->over_line_number = line;
    return true;
}

/* A message runs to its closing brace, however many lines that takes. But one that is cut short,
 * with the next message on the line below, ends with its line, so that the error names that line.
 */
static size_t message_length(const char *text, size_t length)
{
    size_t extent =
        json_extent(text, length > INDENTED_MESSAGE_MAX ? INDENTED_MESSAGE_MAX + 1 : length);
    const char *newline = memchr(text, '\n', extent);

    if (newline && (*text != '{' || newline + 1 == text + extent || newline[1] == '{'))
        return (size_t)(newline - text);
    return extent;
}

static bool read_message(struct transcript *log, const char *text, size_t length, size_t line,
                         struct why *why)
{
    bool indented = memchr(text, '\n', length);

    if (length > (indented ? INDENTED_MESSAGE_MAX : SERVER_LINE_MAX))
        return refuse(why,
                      indented ? "line %zu begins a message that is over 8 MiB long"
                               : "line %zu is over 1 MiB long",
                      line);
    json_auto_t *message = json_read_object_at(text, length, line, why);
    return message && (add_message(log, message, line, why) || refuse_in(why, "line %zu: ", line));
}

static bool read_messages(struct transcript *log, const char *text, size_t length, struct why *why)
{
    /* `jq -s .` prints the messages as one list. */
    const char *separators = length && *text == '[' ? " \t\r\n[,]" : " \t\r\n";

    for (size_t line = 1, used; length > 0; text += used, length -= used) {
        used = *text && strchr(separators, *text) ? 1 : text_bom_length(text, length);
        if (!used && !read_message(log, text, used = message_length(text, length), line, why))
            return false;
        for (size_t i = 0; i < used; i++)
            line += text[i] == '\n';
    }
    return true;
}

bool log_parse(const char *text, size_t length, struct transcript *log, struct why *why)
{
    if (!read_messages(log, text, length, why))
        return false;
    if (!log->start)
        return refuse(why, "line 1: the log is empty: it has no \"start\"");
    return log->newest || refuse(why, "line %zu: the log is incomplete: no state follows \"start\"",
                                 log->start_line_number);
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
    FILE *out = xopen_memstream(&text, length);

    log_write_message(log->start, out);
    for (int i = 0; i < log->state_count; i++)
        text_write(log->states[i].line, out);
    if (log->over)
        log_write_message(log->over, out);
    fclose(out);
    return text;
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
