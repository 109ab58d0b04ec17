#include "client/plain/results.h"

#include "client/app/tournament/tournament_state.h"
#include "client/app/words.h"
#include "client/plain/print.h"
#include "common/memory.h"
#include "common/tournament/standings.h"
#include "proto/log_file.h"

#include <stdlib.h>
#include <string.h>

enum { CROSS_TABLE_SHOWN_MAX = 24 }; /* entrants; a wider one would only wrap in a terminal */

static void set_text(json_t *row, const char *key, const char *text)
{
    json_object_set_new(row, key, json_string(text));
}

void results_add_records(json_t *rows, const char *origin, const struct game *game,
                         const json_t *players)
{
    for (size_t i = 0; i < json_array_size(players); i++) {
        json_t *row = json_deep_copy(json_array_get(players, i));
        set_text(row, "source", text_format("%s", origin).text);
        set_text(row, "game", game->name);
        json_array_append_new(rows, row);
    }
}

void results_print_records(const json_t *rows, enum table_format format)
{
    static const struct column columns[] = {{"rating", "Rating"}, {"wins", "Wins"},
                                            {"losses", "Losses"}, {"draws", "Draws"},
                                            {"streak", "Streak"}, {"mean_moves", "Mean moves"},
                                            {"name", "Name"},     {"game"},
                                            {"source"},           {0}};

    table_print(columns, rows, format);
}

void results_say_records(const char *game, const char *origin, const json_t *players)
{
    json_auto_t *rows = json_deep_copy(players);
    json_t *row;
    size_t i;

    json_array_foreach (rows, i, row)
        set_text(row, "streak", words_streak(row).text);
    say("%s records on %s:", game, origin);
    if (json_array_size(rows))
        results_print_records(rows, TABLE_TEXT);
    else
        say("  no players yet");
}

void results_print_tournaments(const json_t *list, enum table_format format)
{
    static const struct column columns[] = {
        {"tournament", "Code"}, {"created", "Created"},   {"game", "Game"}, {"format", "Format"},
        {"status", "Status"},   {"entrants", "Entrants"}, {"name", "Name"}, {0}};
    json_auto_t *rows = json_deep_copy(list);

    for (size_t i = 0; format == TABLE_TEXT && i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        set_text(row, "created", words_date(json_text(row, "created")).text);
        set_text(row, "game", words_game(row));
        set_text(row, "format", json_is(row, "format", "timed") ? "timed" : "round robin");
    }
    if (format == TABLE_TEXT && !json_array_size(rows))
        say("No tournaments yet.");
    else
        table_print(columns, rows, format);
}

static void say_heading(const json_t *tournament)
{
    int ms_left = json_int(tournament, "ms_left", 0);
    const struct phrase format =
        json_is(tournament, "format", "timed")
            ? text_format("timed, %s",
                          text_count(json_int(tournament, "minutes", 0), "minute").text)
            : text_format("round robin, %d for each pair", json_int(tournament, "games", 0));

    say("%s (%s): %s, %s; %s%s", json_text(tournament, "name"), json_text(tournament, "tournament"),
        words_game(tournament), format.text,
        json_flag(tournament, "closing") ? "its last matches are being played"
                                         : json_text(tournament, "status"),
        ms_left ? text_format(", %s left", words_duration(ms_left).text).text : "");
}

static json_t *item(const json_t *object, const char *key, int index)
{
    return json_array_get(json_object_get(object, key), (size_t)index);
}

/* The key of an entrant's column in the cross table, which goes by its line in the standings. */
static struct phrase column_key(int line)
{
    return text_format("vs_%d", line);
}

/* Each row gains the points that it won against each other, where they have a result. */
static void add_cross_table(json_t *rows, const json_t *matches)
{
    json_auto_t *by_entrant = json_object();
    const json_t *match;
    json_t *row;
    size_t i;

    json_array_foreach (rows, i, row)
        json_object_set(by_entrant, text_format("%d", json_int(row, "entrant", 0)).text, row);
    json_array_foreach (matches, i, match) {
        json_t *seated[SEATS];
        for (int seat = 0; seat < SEATS; seat++)
            seated[seat] = json_object_get(
                by_entrant, text_format("%d", tournament_match_entrant(match, seat)).text);
        for (int seat = 0; seat < SEATS && json_is(match, "status", "finished"); seat++) {
            const struct phrase key = column_key(json_int(seated[1 - seat], "line", 0));
            double points = json_number_value(json_object_get(seated[seat], key.text));
            json_object_set_new(seated[seat], key.text,
                                json_real(points + tournament_match_points(match, seat)));
        }
    }
}

static json_t *standings_rows(const json_t *tournament)
{
    json_t *rows = json_deep_copy(json_object_get(tournament, "standings")), *row;
    size_t i;

    json_array_foreach (rows, i, row) {
        json_object_set_new(row, "line", json_integer((json_int_t)i + 1));
        for (int tie = 0; tie < TIE_BREAKS; tie++)
            json_object_set(row, tie_break_names[tie], item(row, "tie_breaks", tie));
    }
    add_cross_table(rows, json_object_get(tournament, "matches"));
    return rows;
}

static void print_with_cross_table(const json_t *rows, enum table_format format)
{
    static const struct column fixed[] = {{"line", "#"},
                                          {"rank", "Rank"},
                                          {"name", "Name"},
                                          {"points", "Points"},
                                          {"wins", "W"},
                                          {"draws", "D"},
                                          {"losses", "L"},
                                          {"head_to_head", "H2H"},
                                          {"sonneborn_berger", "SB"},
                                          {"state", "State"},
                                          {"recorded"},
                                          {"bot"},
                                          {"entrant"}};
    size_t count = json_array_size(rows);
    struct column *columns = xcalloc(COUNT_OF(fixed) + count + 1, sizeof *columns);
    struct phrase *keys = xcalloc(count + 1, sizeof *keys);

    memcpy(columns, fixed, sizeof fixed);
    for (size_t i = 0; i < count; i++) {
        keys[i] = column_key((int)i + 1);
        columns[COUNT_OF(fixed) + i] = (struct column){
            keys[i].text, count <= CROSS_TABLE_SHOWN_MAX ? keys[i].text + strlen("vs_") : NULL};
    }
    table_print(columns, rows, format);
    free(keys);
    free(columns);
}

void results_print_standings(const json_t *tournament, enum table_format format)
{
    if (format == TABLE_JSON) {
        log_write_message(tournament, stdout);
        return;
    }

    json_auto_t *rows = standings_rows(tournament);
    if (format == TABLE_CSV) {
        print_with_cross_table(rows, format);
        return;
    }
    say_heading(tournament);
    if (!json_array_size(rows)) {
        say("Nobody has entered.");
        return;
    }
    for (size_t i = 0; i < json_array_size(rows); i++)
        set_text(json_array_get(rows, i), "name", words_player(json_array_get(rows, i)).text);
    print_with_cross_table(rows, format);
    say("Ties are broken by H2H (head to head), SB (Sonneborn-Berger) and wins.");
    say(json_array_size(rows) <= CROSS_TABLE_SHOWN_MAX
            ? "A numbered column has the points won against the entrant on that line."
            : "--csv adds the cross table.");
}

/* A table for people marks guests; the other formats have the standings' `recorded` for that. */
static struct phrase name_in_seat(const json_t *match, int seat, const json_t *tournament)
{
    const json_t *standing = tournament_standing(tournament, tournament_match_entrant(match, seat));
    const char *name = json_string_value(item(match, "players", seat));

    return standing ? words_player(standing) : text_format("%s", name ? name : "");
}

static json_t *match_row(const json_t *match, const json_t *tournament)
{
    static const char *const scores[] = {"draw", "first", "second"};
    bool finished = json_is(match, "status", "finished");

    return json_pack("{sO* ss ss ss* ss}", "match", json_object_get(match, "match"), "first",
                     name_in_seat(match, 0, tournament).text, "second",
                     name_in_seat(match, 1, tournament).text, "winner",
                     finished ? scores[message_seat_of(match, "winner") + 1] : NULL, "reason",
                     finished ? json_text(match, "reason") : "running");
}

void results_print_matches(const json_t *tournament, enum table_format format)
{
    static const struct column columns[] = {{"match", "Match"},   {"first", "First"},
                                            {"second", "Second"}, {"winner", "Winner"},
                                            {"reason", "Reason"}, {0}};
    const json_t *matches = json_object_get(tournament, "matches");
    json_auto_t *rows = json_array();

    for (size_t i = 0; i < json_array_size(matches); i++)
        json_array_append_new(
            rows, match_row(json_array_get(matches, i), format == TABLE_TEXT ? tournament : NULL));
    if (format == TABLE_TEXT)
        say_heading(tournament);
    table_print(columns, rows, format);
}
