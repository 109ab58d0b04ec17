#include "client/plain/print.h"

#include "client/app/words.h"
#include "client/plain/plain.h"
#include "common/memory.h"
#include "common/os/command_line.h"

#include <stdarg.h>
#include <stdlib.h>

void say(const char *format, ...)
{
    va_list arguments;
    char *line = NULL;

    va_start(arguments, format);
    int length = vasprintf(&line, format, arguments);
    va_end(arguments);
    text_write(text_clean(line, (size_t)length + 1, allocated(length < 0 ? NULL : line)), stdout);
    putchar('\n');
    free(line);
}

void say_link_status(bool is_down)
{
    say("%s", wording(is_down ? "link.down" : "link.up", NULL, NULL).text);
}

void print_warning(const struct app *app)
{
    if (*app->warning.text)
        fprintf(stderr, "highwave: using defaults, since %s\n", app->warning.text);
}

void say_players(const struct transcript *stream)
{
    const struct phrase settings = words_settings(stream->start);

    say("%s %s: %s%s%s", stream->game->title, json_text(stream->start, "match"),
        words_players(stream->start).text, *settings.text ? "; " : "", settings.text);
}

void say_ply(const struct transcript *stream, int ply, int you)
{
    char *sentences = words_ply(stream, ply, you);

    say("%d. %s", ply, sentences);
    free(sentences);
}

void print_board(const struct transcript *stream, int ply, int you)
{
    putchar('\n');
    game_text(stream->game)->print_board(stream, ply, you, stdout);
    putchar('\n');
}

void say_actions(const json_t *legal)
{
    if (!legal)
        say("It is not your move.");
    for (size_t i = 0; i < json_array_size(legal); i++)
        if (json_is_string(json_array_get(legal, i)))
            say("%s", json_string_value(json_array_get(legal, i)));
}

void print_rules(const struct game *game)
{
    command_print_wrapped(stdout, game_text(game)->rules, 0);
    fputs(game_text(game)->actions, stdout);
}

void say_result(const struct transcript *stream, int you)
{
    const struct phrase loss = words_loss(stream, you);

    if (*loss.text)
        say("%s", loss.text);
    say("%s", words_result(stream, you).text);
}

void plain_replay(const struct transcript *log)
{
    say_players(log);
    for (int ply = 0; ply < log->state_count; ply++) {
        if (ply > 0)
            say_ply(log, ply, NO_SEAT);
        print_board(log, ply, NO_SEAT);
    }
    say_result(log, NO_SEAT);
}
