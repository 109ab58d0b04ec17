#include "client/app/files/logs.h"

#include "common/memory.h"
#include "common/os/descriptor.h"
#include "common/os/file.h"
#include "common/os/folder.h"
#include "common/os/process.h"
#include "common/text.h"
#include "proto/frame.h"
#include "proto/log_file.h"
#include "proto/message.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char FOLDER[] = "logs";

char *logs_save(const struct transcript *log, struct why *why)
{
    size_t length;
    char *text = log_text(log, &length);
    char *path =
        user_path(USER_DATA, text_format("%s/%s", FOLDER, log_file_name(log->start).text).text);
    bool ok = file_write(path, text, length, FILE_SHARED, why);

    free(text);
    if (ok)
        return path;
    free(path);
    return NULL;
}

struct log_export logs_export_begin(const char *data)
{
    char *usual = user_path(USER_DATA, "server"), *folder = user_path(USER_DATA, FOLDER);
    char *program = process_sibling("highwave-server");
    const char *const argv[] = {program, "--data", data ? data : usual, "--export", folder, NULL};
    struct log_export export = {0};
    int ends[2];

    if (file_exists(argv[2]) && pipe_open(ends, NULL)) {
        export = (struct log_export){
            process_start(argv, (struct child_streams){CHILD_NULL, ends[1], CHILD_NULL}, NULL),
            ends[0]};
        close(ends[1]);
    }
    free(program);
    free(folder);
    free(usual);
    return export;
}

void logs_export_end(struct log_export *export, bool wait)
{
    if (export->child > 0 && !wait)
        kill(export->child, SIGTERM);
    process_wait(export->child);
    if (export->child)
        close(export->done);
    *export = (struct log_export){0};
}

static json_t *read_over(FILE *file)
{
    char tail[1024];

    if (fseek(file, -(long)sizeof tail, SEEK_END) != 0)
        rewind(file);
    size_t length = fread(tail, 1, sizeof tail, file);
    const char *line = length ? text_find_last(tail, '\n', length - 1) : NULL;
    return line ? json_read_object(line, length - (size_t)(line - tail), NULL) : NULL;
}

/* Only the two ends of a log are read, so that a long list of long logs comes up at once. */
static void add_summary(json_t *list, const char *path, char *buffer)
{
    FILE *file = fopen(path, "re");

    if (!file)
        return;
    bool has_line = fgets(buffer, SERVER_LINE_MAX, file);
    json_auto_t *start = has_line ? json_read_object(buffer, strlen(buffer), NULL) : NULL;
    json_auto_t *over = read_over(file);
    fclose(file);
    if (!start) { /* perhaps pretty-printed, and then only the whole of it can be read */
        struct transcript log = {0};
        log_read(path, &log, NULL);
        start = json_incref(log.start);
        json_replace(&over, json_incref(log.over));
        transcript_clear(&log);
    }
    if (!message_is(start, "start"))
        return;
    json_object_set_new(start, "path", json_string_nocheck(path)); /* it need not be UTF-8 */
    if (message_is(over, "over"))
        json_object_update(start, over);
    json_object_del(start, "type");
    json_array_append(list, start);
}

static int is_log(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');

    return dot && strcmp(dot, ".jsonl") == 0;
}

static int newest_first(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*b)->d_name, (*a)->d_name);
}

/* A run of the arena numbers its logs, with as many digits as it takes. */
static int by_number(const struct dirent **a, const struct dirent **b)
{
    unsigned long first = strtoul((*a)->d_name, NULL, 10), second = strtoul((*b)->d_name, NULL, 10);

    return first == second ? newest_first(b, a) : first < second ? -1 : 1;
}

json_t *logs_list(const char *given)
{
    char *folder = given ? xstrdup(given) : user_path(USER_DATA, FOLDER),
         *buffer = xmalloc(SERVER_LINE_MAX);
    struct dirent **entries = NULL;
    json_t *list = json_array();

    for (int i = 0, count = scandir(folder, &entries, is_log, given ? by_number : newest_first);
         i < count; i++) {
        char *path = xformat("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                             entries[i]->d_name);
        add_summary(list, path, buffer);
        free(path);
        free(entries[i]);
    }
    free(entries);
    free(buffer);
    free(folder);
    return list;
}
