/* highwave-bot review: its arguments and its output. */
#include "client/bot/commands.h"
#include "client/bot/review.h"
#include "common/os/command_line.h"
#include "common/text.h"
#include "proto/log_file.h"
#include "proto/message.h"

#include <stdlib.h>

enum { REVIEW_MS = 50, HINT_MS = 300, BAR_WIDTH = 16, DIGITS = 3 };

/* Takes over the message. */
static bool print_json(json_t *message)
{
    json_dumpf(message, stdout, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    json_decref(message);
    return putchar('\n') != EOF && fflush(stdout) == 0;
}

static const char *or_null(const char *text)
{
    return *text ? text : NULL;
}

static bool print_move_json(void *unused, const struct reviewed_move *move)
{
    (void)unused;
    return print_json(json_pack("{ss si si ss? ss sf ss* ss*}", "type", "move", "ply", move->ply,
                                "seat", move->seat, "action", or_null(move->action.text), "best",
                                move->best.text, "chance", move->chance, "reason",
                                or_null(move->remarks.reason.text), "mistake",
                                or_null(move->remarks.mistake.text)));
}

static void print_heading(const struct transcript *log)
{
    char names[SEATS][NAME_SIZE];

    for (int seat = 0; seat < SEATS; seat++)
        text_clean(names[seat], NAME_SIZE, json_text(transcript_player(log, seat), "name"));
    printf("%s: %s (seat 0) against %s (seat 1)\n\n", log->game->title, names[0], names[1]);
    printf("move seat  %-22s %-22s chance of seat 0\n", "played", "best");
}

static bool print_move_row(void *log, const struct reviewed_move *move)
{
    bool agrees = text_equal(move->action.text, move->best.text);

    if (move->ply == 1)
        print_heading(log);
    printf("%4d %4d  %-22s %-22s %3.0f%% ", move->ply, move->seat,
           *move->action.text ? move->action.text : "(out of time)",
           agrees ? "the same" : move->best.text, 100 * move->chance);
    for (int i = 0; i < BAR_WIDTH; i++)
        putchar(i + 0.5 < move->chance * BAR_WIDTH ? '#' : '.');
    if (*move->remarks.mistake.text)
        printf("\n%11splayed: %s\n%11sbest: %s", "", move->remarks.mistake.text, "",
               move->remarks.reason.text);
    return putchar('\n') != EOF && fflush(stdout) == 0;
}

static bool print_review(struct transcript *log, struct review_limit limit, bool as_json,
                         struct why *why)
{
    int ply;

    if (!review_log(log, limit, as_json ? print_move_json : print_move_row, log, &ply, why))
        return false;
    if (as_json)
        print_json(json_pack("{ss so}", "type", "summary", "turning_point",
                             ply ? json_integer(ply) : json_null()));
    else if (ply)
        printf("\nThe turning point was move %d.\n", ply);
    else
        puts(log->state_count > 1 ? "\nNo one move turned the match." : "No move was made.");
    return true;
}

static bool print_hint(const struct transcript *stream, struct review_limit limit, struct why *why)
{
    struct decision decision;
    struct phrase reason;

    return review_hint(stream, limit, &decision, &reason, why) &&
           (print_json(json_pack("{ss ss sf ss}", "type", "hint", "action", decision.action.text,
                                 "chance", decision.chance, "reason", reason.text)) ||
            refuse(why, "the hint could not be written"));
}

int review_command(int argc, char **argv)
{
    bool as_json = false, hint = false;
    int ms = BOT_UNSET;
    const struct flag flags[] = {
        {"json", NULL, "print a line of JSON for each move, and a summary", .on = &as_json},
        {"hint", NULL, "LOG is one seat's unfinished stream; print a move for it as JSON",
         .on = &hint},
        {"think-ms", "MS", "the time for each move (default 50, or 300 for a hint)", .number = &ms,
         .min = 1, .max = BOT_THINK_MS_MAX},
        {0},
    };
    const struct command_line command = {
        "highwave-bot review",
        "LOG [OPTION]...",
        "Gives the winning chances after each move of a log, and what the best level would have "
        "played, knowing only what that seat knew. A LOG of - is standard input.",
        "highwave-bot review match.jsonl",
        flags,
        1,
        1,
    };
    struct transcript log = {0};
    struct word_list operands;
    struct why why;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;

    const char *path = text_equal(operands.words[0], "-") ? "/dev/stdin" : operands.words[0];
    struct review_limit limit = {ms != BOT_UNSET ? ms : hint ? HINT_MS : REVIEW_MS};
    bool ok = log_read(path, &log, &why) &&
              ((hint ? print_hint(&log, limit, &why) : print_review(&log, limit, as_json, &why)) ||
               refuse_in(&why, "%s: ", path));
    transcript_clear(&log);
    return ok ? EXIT_SUCCESS : command_failure(&why);
}
