
#include "client/app/files/logs.h"
#include "client/app/words.h"
#include "client/cli/commands.h"
#include "client/cli/flags.h"
#include "client/plain/plain.h"
#include "client/tui/tui.h"
#include "common/os/folder.h"
#include "proto/log_file.h"

#include <stdlib.h>

static bool verify(const char *path, const struct transcript *log, struct why *why)
{
    if (!log_verify(log, why))
        return refuse_in(why, "%s: ", path);
    printf("The log is right: %s by the rules. %s\n", text_count(log->state_count - 1, "move").text,
           words_result(log, NO_SEAT).text);
    return true;
}

static int replay_file(const char *path, bool verifying)
{
    struct transcript log = {0};
    struct why why;
    bool ok = log_read(path, &log, &why) && (!verifying || verify(path, &log, &why));

    if (ok && !verifying)
        plain_replay(&log);
    transcript_clear(&log);
    return ok ? EXIT_SUCCESS : command_failure(&why);
}

static int replay_folder(struct app *app, const char *folder, const struct person_flags *person)
{
    json_auto_t *logs = logs_list(folder);
    struct why why;

    if (json_array_size(logs) == 0) {
        why_set(&why, "found no logs (*.jsonl) in the folder %s", folder);
        return command_failure(&why);
    }
    if (!wants_full_screen(person)) {
        plain_print_logs(folder);
        return EXIT_SUCCESS;
    }
    struct ui *ui = ui_new(app);
    replay_list_show(ui, folder);
    return tui_run(ui, NULL);
}

static int show_replay(struct ui *ui, const char *path)
{
    struct why why;

    if (!path)
        replay_list_show(ui, NULL);
    return tui_run(ui, !path || replay_show_file(ui, path, &why) ? NULL : &why);
}

int replay_command(struct app *app, int argc, char **argv)
{
    struct person_flags person = {0};
    bool verifying = false;
    const struct flag flags[] = {
        PLAIN_FLAG(person.plain),
        {"verify", NULL, "play the log again by the rules, and name the first line that is wrong",
         .on = &verifying},
        {0},
    };
    const struct command_line command = {
        "highwave replay",
        "[FILE | FOLDER] [--plain | --verify]",
        "Shows a match's log, with nothing hidden. It lists the logs in a FOLDER, such as a run of "
        "the arena; or with neither, the matches that were played or hosted here, newest first.",
        "highwave replay match.jsonl --verify",
        flags,
        .max_operands = 1,
    };
    struct word_list operands;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    if (verifying && (operands.count == 0 || person.plain))
        return command_misuse(&command, "--verify takes a FILE, and nothing else");
    if (!verifying && operands.count && folder_exists(operands.words[0]))
        return replay_folder(app, operands.words[0], &person);
    if (!verifying && wants_full_screen(&person))
        return show_replay(ui_new(app), operands.words[0]);
    if (operands.count)
        return replay_file(operands.words[0], verifying);

    plain_print_logs(NULL);
    return EXIT_SUCCESS;
}
