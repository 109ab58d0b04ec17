#include "client/app/words.h"

#include "common/memory.h"
#include "common/square.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define AS_DECLARATION(name) extern const struct game_text name##_text;
EACH_GAME(AS_DECLARATION)

const struct game_text *game_text(const struct game *game)
{
#define AS_ADDRESS(name) &name##_text,
    static const struct game_text *const texts[] = {EACH_GAME(AS_ADDRESS)};

    return texts[game_index(game)];
}

/* Takes over the text, and drops a space at its end. */
static char *cleaned(char *text)
{
    size_t length = strlen(text_clean(text, strlen(text) + 1, text));

    if (length && text[length - 1] == ' ')
        text[length - 1] = '\0';
    return text;
}

char *words_name(const struct transcript *stream, int seat)
{
    const char *name = json_text(transcript_player(stream, seat), "name");

    if (stream->game && json_is(transcript_player(stream, 1 - seat), "name", name))
        return cleaned(xformat("%s (%s)", name, game_text(stream->game)->seat_names[seat]));
    return cleaned(xstrdup(name));
}

static void tell(const struct transcript *stream, const struct telling *telling, FILE *out)
{
    const json_t *event;
    size_t i;

    json_array_foreach (json_object_get(telling->state, "events"), i, event)
        if (json_is(event, "event", "timeout") && telling->mover == telling->you)
            fputs("You run out of time and lose the move. ", out);
        else if (json_is(event, "event", "timeout"))
            fprintf(out, "%s runs out of time and loses the move. ",
                    telling->names[telling->mover]);
    game_text(stream->game)->tell(telling, out);
}

char *words_ply(const struct transcript *stream, int ply, int you)
{
    if (ply <= 0 || ply >= stream->state_count)
        return xstrdup("");

    json_auto_t *state = transcript_state(stream, ply), *before = transcript_state(stream, ply - 1);
    char *names[SEATS] = {words_name(stream, 0), words_name(stream, 1)}, *text = NULL;
    const struct telling telling = {state,
                                    json_object_get(before, "view"),
                                    {names[0], names[1]},
                                    json_int(before, "turn", 0),
                                    you};
    size_t length;
    FILE *out = allocated(open_memstream(&text, &length));

    tell(stream, &telling, out);
    fclose(out);
    free(names[0]);
    free(names[1]);
    return cleaned(allocated(text));
}

static int winner_of(const json_t *over)
{
    int winner = json_int(over, "winner", NO_SEAT);

    return winner == 0 || winner == 1 ? winner : NO_SEAT;
}

static char *tell_draw(const char *reason)
{
    static const char *const reasons[] = {"move_limit", "agreed", "destroyed", "abandoned"};
    static const char *const causes[] = {"the move limit is reached", "both players agreed",
                                         "both sides are destroyed", "both players left"};
    int known = text_index(reason, reasons, COUNT_OF(reasons));

    return xformat("A draw: %s.", known < 0 ? reason : causes[known]);
}

static char *tell_win(const char *winner, const char *loser, const char *reason)
{
    static const char *const reasons[] = {"resigned", "abandoned", "stalled"};
    static const char *const causes[] = {"resigned", "stayed away too long",
                                         "took too long to move"};
    int known = text_index(reason, reasons, COUNT_OF(reasons));
    char *cause =
        known >= 0 ? xformat("%s %s", loser ? loser : "you", causes[known])
        : text_equal(reason, "destroyed")
            ? xformat("%s%s no ship left", loser ? loser : "you", loser ? " has" : " have")
            : xstrdup(reason);
    char *text = xformat("%s %s: %s.", winner ? winner : "You", winner ? "wins" : "win", cause);

    free(cause);
    return text;
}

char *words_result(const struct transcript *stream, int you)
{
    const char *reason = json_text(stream->over, "reason");
    int winner = winner_of(stream->over);

    if (winner == NO_SEAT)
        return cleaned(tell_draw(reason));
    char *won = winner == you ? NULL : words_name(stream, winner);
    char *lost = 1 - winner == you ? NULL : words_name(stream, 1 - winner);
    char *text = tell_win(won, lost, reason);
    free(won);
    free(lost);
    return cleaned(text);
}

char *words_player(const json_t *player)
{
    const char *name = json_text(player, "name"), *level = json_text(player, "level");

    if (!json_is_object(player))
        return xstrdup("(open seat)");
    if (json_flag(player, "bot"))
        return cleaned(xformat("%s (computer%s%s)", name, *level ? ", " : "", level));
    return cleaned(xformat("%s%s", name, json_flag(player, "recorded") ? "" : " (guest)"));
}

char *words_players(const json_t *match)
{
    const json_t *players = json_object_get(match, "players");
    char *first = words_player(json_array_get(players, 0));
    char *second = words_player(json_array_get(players, 1));
    char *text = xformat("%s vs %s", first, second);

    free(first);
    free(second);
    return text;
}

char *words_outcome(const json_t *match)
{
    const json_t *players = json_object_get(match, "players");
    const json_t *winner = json_array_get(players, winner_of(match));
    const char *name = json_text(winner, "name");
    bool namesakes = json_is(json_array_get(players, 1 - winner_of(match)), "name", name);
    char *reason = xstrdup(json_text(match, "reason"));

    for (char *gap = reason; (gap = strchr(gap, '_'));)
        *gap = ' ';
    char *text = !*reason  ? xstrdup("unfinished")
                 : !winner ? xformat("draw (%s)", reason)
                 : namesakes
                     ? xformat("the %s won (%s)", winner_of(match) ? "second" : "first", reason)
                     : xformat("%s won (%s)", name, reason);
    free(reason);
    return cleaned(text);
}

char *words_settings(const json_t *match)
{
    const json_t *settings = json_object_get(match, "settings");
    struct why list;
    const struct game *game = game_find(json_text(match, "game"), &list);

    list.text[0] = '\0';
    for (const struct setting *each = game ? game->settings : NULL; each && each->name; each++) {
        const json_t *value = json_object_get(settings, each->name);
        const char *comma = *list.text ? ", " : "";
        int number = json_is_boolean(value) ? json_is_true(value)
                                            : json_int(settings, each->name, each->standard);
        if (each->kind == SETTING_START && (json_is_true(value) || json_is_object(value)))
            why_set(&list, "%s%ssaved %s", list.text, comma, each->name);
        else if (each->kind == SETTING_SWITCH && number != each->standard)
            why_set(&list, "%s%s%s %s", list.text, comma, each->name, number ? "on" : "off");
        else if (each->kind == SETTING_NUMBER && number != each->standard)
            why_set(&list, "%s%s%s %d", list.text, comma, each->name, number);
    }
    return xstrdup(list.text);
}

const char *words_game(const json_t *object)
{
    const struct game *game = game_find(json_text(object, "game"), NULL);

    return game ? game->title : json_text(object, "game");
}

char *words_server(const struct server_notice *notice)
{
    return xformat("%d open match%s%s", notice->open_matches, notice->open_matches == 1 ? "" : "es",
                   notice->needs_password ? ", needs a password" : "");
}

char *words_record(const json_t *player)
{
    int streak = json_int(player, "streak", 0);
    char run[16] = "-";

    if (streak)
        snprintf(run, sizeof run, "%c%ld", streak > 0 ? 'W' : 'L', labs(streak));
    return xformat("%6.0f %5d %6d %5d %6s %10d",
                   json_number_value(json_object_get(player, "rating")),
                   json_int(player, "wins", 0), json_int(player, "losses", 0),
                   json_int(player, "draws", 0), run, json_int(player, "mean_moves", 0));
}

char *words_record_change(const json_t *answer, const char *server_name)
{
    const char *name = json_text(answer, "name");

    if (json_is(answer, "type", "code_issued"))
        return cleaned(xformat("The code for %s is %s. It works once, within a day: its owner "
                               "redeems it under Players.",
                               name, json_text(answer, "code")));
    if (json_is(answer, "type", "player_deleted"))
        return cleaned(
            xformat("%s is deleted from %s. Their matches still replay.", name, server_name));
    return cleaned(xformat("%s is a player on %s, and the key is kept here. Play under that name "
                           "to be recorded.",
                           name, server_name));
}

char *words_date(const char *timestamp)
{
    struct tm parts = {0};
    char text[64] = "unknown date";

    if (strptime(timestamp, "%Y-%m-%dT%H:%M:%S", &parts)) {
        time_t moment = timegm(&parts);
        strftime(text, sizeof text, "%Y-%m-%d %H:%M", localtime_r(&moment, &parts));
    }
    return xstrdup(text);
}

char *words_duration(int ms)
{
    int seconds = ms / 1000 + (ms % 1000 > 0);

    return xformat("%d:%02d", seconds / 60, seconds % 60);
}

const char *words_compass(const char *direction)
{
    static const char *const names[DIRECTIONS] = {"north", "north-east", "east", "south-east",
                                                  "south", "south-west", "west", "north-west"};
    int known = text_index(direction, direction_names, DIRECTIONS);

    return known < 0 ? "somewhere" : names[known];
}

void tell_mover(const struct telling *telling, const char *verb, FILE *out)
{
    if (telling->mover == telling->you)
        fprintf(out, "You %s ", verb);
    else
        fprintf(out, "%s %ss ", telling->names[telling->mover], verb);
}

void tell_owner(const struct telling *telling, int seat, bool begins, FILE *out)
{
    if (seat == telling->you)
        fputs(begins ? "Your " : "your ", out);
    else
        fprintf(out, "%s's ", telling->names[seat]);
}
