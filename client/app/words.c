#include "client/app/words.h"

#include "common/memory.h"
#include "common/square.h"
#include "common/text.h"

#include <ctype.h>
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

/* Only a guest who uses a recorded player's name is marked. */
static struct phrase bare_name(const json_t *player)
{
    return text_format("%s%s", json_text(player, "name"),
                       json_flag(player, "namesake") ? " (guest)" : "");
}

struct phrase words_name(const struct transcript *stream, int seat)
{
    const char *name = json_text(transcript_player(stream, seat), "name");

    if (stream->game && !*name) /* as in a log that was edited */
        return text_format("the %s player", game_text(stream->game)->seat_names[seat]);

    const struct phrase own = bare_name(transcript_player(stream, seat));
    if (stream->game && text_equal(own.text, bare_name(transcript_player(stream, 1 - seat)).text))
        return text_format("%s (%s)", own.text, game_text(stream->game)->seat_names[seat]);
    return own;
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
    const struct phrase names[SEATS] = {words_name(stream, 0), words_name(stream, 1)};
    char *text = NULL;
    const struct telling telling = {state,
                                    json_object_get(before, "view"),
                                    {names[0].text, names[1].text},
                                    json_int(before, "turn", 0),
                                    you};
    size_t length;
    FILE *out = xopen_memstream(&text, &length);

    tell(stream, &telling, out);
    fclose(out);

    length = strlen(text_clean(allocated(text), length + 1, text));
    if (length && text[length - 1] == ' ')
        text[length - 1] = '\0';
    return text;
}

struct phrase words_result(const struct transcript *stream, int you)
{
    const char *reason = json_text(stream->over, "reason");
    int winner = message_seat_of(stream->over, "winner");
    bool drawn = winner == NO_SEAT;

    if (!stream->over)
        return text_format("The log ends here, unfinished.");
    struct phrase won = words_name(stream, winner == 1), lost = words_name(stream, winner != 1);
    struct phrase cause = wording(text_format("end.%s.%s", reason, drawn ? "draw" : "win").text,
                                  1 - winner == you ? NULL : lost.text, NULL);
    if (*cause.text && *json_text(stream->over, "cause"))
        cause = text_format("%s (%s)", cause.text, json_text(stream->over, "cause"));
    return text_format(
        "%s: %s.",
        wording(drawn ? "result.draw" : "result.win", winner == you ? NULL : won.text, NULL).text,
        *cause.text ? cause.text : wording_label("end", reason).text);
}

struct phrase words_loss(const struct transcript *stream, int you)
{
    const struct game_text *text = game_text(stream->game);
    int winner = message_seat_of(stream->over, "winner");

    if (!text->tell_loss || !json_is(stream->over, "reason", stream->game->end_reason))
        return (struct phrase){""};
    return text->tell_loss(stream, winner != NO_SEAT ? 1 - winner : you == 1, you);
}

struct phrase words_warning(const struct game *game, int seat, const char *action)
{
    return text_format("Careful: %s (%s).",
                       wording("threat.warning", game_text(game)->seat_names[!seat], NULL).text,
                       action);
}

struct phrase words_threat(const struct transcript *stream, int ply, int seat)
{
    json_auto_t *question = json_pack("{ss si}", "ask", "threats", "seat", seat);
    json_auto_t *answer = transcript_query(stream, ply, question, NULL);
    const char *action = json_string_value(json_array_get(json_object_get(answer, "actions"), 0));

    return action ? words_warning(stream->game, seat, action) : (struct phrase){""};
}

struct phrase words_absence(const struct match_state *state, int seat, int64_t now)
{
    const struct absence *absence = &state->absences[seat];
    const char *key = !absence->away        ? "absence.back"
                      : absence->grace_ends ? "absence.away_until"
                                            : "absence.away";

    return wording(key, words_name(&state->stream, seat).text,
                   words_duration(time_until(absence->grace_ends, now)).text);
}

struct phrase words_claim(const struct absence *absence, int64_t now)
{
    int ms = time_until(absence->claim_from, now);

    return wording(ms == NO_LIMIT ? ""
                   : ms           ? "absence.claim_in"
                                  : "absence.claim_now",
                   NULL, words_duration(ms).text);
}

struct phrase words_stall(const struct match_state *state, int you, int64_t now)
{
    const struct phrase name = words_name(&state->stream, state->turn == 1);

    return wording(state->stall_ends ? "deadline.stall" : "", state->turn == you ? NULL : name.text,
                   words_duration(time_until(state->stall_ends, now)).text);
}

struct phrase words_rating(bool standard_rules)
{
    return wording(standard_rules ? "rating.standard" : "rating.custom", NULL, NULL);
}

struct phrase words_mark(const json_t *player)
{
    const char *level = json_text(player, "level");

    if (*level)
        return text_format(" (computer, %s)", level);
    /* A match's players say whether the name is taken; a list says only that it is not theirs. */
    bool guest =
        json_flag(player, "namesake") || json_is_false(json_object_get(player, "recorded"));
    if (json_flag(player, "bot"))
        return text_format(" (computer%s)", guest ? ", guest" : "");
    return text_format("%s", json_flag(player, "recorded") ? "" : " (guest)");
}

struct phrase words_player(const json_t *player)
{
    if (!json_is_object(player))
        return text_format("(open seat)");
    return text_format("%s%s", json_text(player, "name"), words_mark(player).text);
}

struct phrase words_bare_names(const json_t *match)
{
    const json_t *players = json_object_get(match, "players");

    return text_format("%s vs %s", bare_name(json_array_get(players, 0)).text,
                       bare_name(json_array_get(players, 1)).text);
}

struct phrase words_players(const json_t *match)
{
    const json_t *players = json_object_get(match, "players");

    const char *marks[SEATS] = {"", ""};
    const json_t *seat;
    size_t i;

    json_array_foreach (json_object_get(match, "away"), i, seat)
        marks[json_integer_value(seat) == 1] = " [away]";
    return text_format("%s%s vs %s%s", words_player(json_array_get(players, 0)).text, marks[0],
                       words_player(json_array_get(players, 1)).text, marks[1]);
}

struct phrase words_outcome(const json_t *match)
{
    const json_t *players = json_object_get(match, "players");
    int winner = message_seat_of(match, "winner");
    const struct phrase won = bare_name(json_array_get(players, winner));
    const char *name = won.text;

    if (!*json_text(match, "reason"))
        return wording("result.unfinished", NULL, NULL);
    if (text_equal(bare_name(json_array_get(players, 1 - winner)).text, name))
        name = winner ? "the second" : "the first";
    return text_format(
        "%s (%s)",
        wording(winner == NO_SEAT ? "result.past_draw" : "result.past_win", name, NULL).text,
        wording_label("end", json_text(match, "reason")).text);
}

/* Empty for a setting that is at its default. */
static struct phrase changed_setting(const struct setting *setting, const json_t *settings)
{
    int number = setting_value(setting, settings);
    struct phrase label = wording_label("setting", setting->name);

    *label.text = (char)tolower((unsigned char)*label.text);
    if (number == setting->standard)
        return (struct phrase){""};
    if (setting->kind == SETTING_NUMBER)
        return text_format("%s %d", label.text, number);
    if (setting->kind == SETTING_SWITCH)
        return text_format("%s %s", label.text,
                           wording_label("switch", number ? "on" : "off").text);
    return label;
}

struct phrase words_settings(const json_t *match)
{
    const struct game *game = game_find(json_text(match, "game"), NULL);
    struct phrase list = {""};

    for (const struct setting *each = game ? game->settings : NULL; each && each->name; each++) {
        struct phrase item = changed_setting(each, json_object_get(match, "settings"));
        list = text_format("%s%s%s", list.text, *list.text && *item.text ? ", " : "", item.text);
    }
    return list;
}

struct phrase words_rules(const json_t *match)
{
    const struct phrase settings = words_settings(match);
    bool unrated = json_is_false(json_object_get(match, "standard_rules"));

    return text_format("%s%s", unrated ? "not rated; " : "",
                       *settings.text ? settings.text : "usual settings");
}

const char *words_game(const json_t *object)
{
    const struct game *game = game_find(json_text(object, "game"), NULL);

    return game ? game->title : json_text(object, "game");
}

struct phrase words_server(const struct server_notice *notice)
{
    return text_format("%d open match%s%s", notice->open_matches,
                       notice->open_matches == 1 ? "" : "es",
                       notice->needs_password ? ", needs a password" : "");
}

struct phrase words_streak(const json_t *player)
{
    int streak = json_int(player, "streak", 0);

    return streak ? text_format("%c%ld", streak > 0 ? 'W' : 'L', labs(streak)) : text_format("-");
}

struct phrase words_record(const json_t *player)
{
    return text_format(
        "%6.0f %5d %6d %5d %6s %10d", json_number_value(json_object_get(player, "rating")),
        json_int(player, "wins", 0), json_int(player, "losses", 0), json_int(player, "draws", 0),
        words_streak(player).text, json_int(player, "mean_moves", 0));
}

struct phrase words_record_change(const json_t *answer, const char *server_name)
{
    const char *name = json_text(answer, "name");

    if (json_is(answer, "type", "code_issued"))
        return text_format("The code for %s is %s. It works once, within a day: its owner "
                           "redeems it under Players.",
                           name, json_text(answer, "code"));
    if (json_is(answer, "type", "player_deleted"))
        return text_format("%s is deleted from %s. Their matches still replay.", name, server_name);
    return text_format("%s is a player on %s, and the key is kept here. Play under that name "
                       "to be recorded.",
                       name, server_name);
}

struct phrase words_date(const char *timestamp)
{
    struct tm parts = {0};
    char text[64] = "unknown date";

    if (strptime(timestamp, "%Y-%m-%dT%H:%M:%S", &parts)) {
        time_t moment = timegm(&parts);
        strftime(text, sizeof text, "%Y-%m-%d %H:%M", localtime_r(&moment, &parts));
    }
    return text_format("%s", text);
}

struct phrase words_duration(int ms)
{
    int seconds = ms / 1000 + (ms % 1000 > 0);

    if (seconds >= 3600)
        return text_format("%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    return text_format("%d:%02d", seconds / 60, seconds % 60);
}

static struct phrase clock_of(const struct match_state *state, int seat, int you, int64_t now)
{
    return text_format(seat == state->turn ? "[%s%s]" : "%s%s", seat == you ? "you " : "",
                       words_duration(match_state_clock_ms(state, seat, now)).text);
}

struct phrase words_clocks(const struct match_state *state, int you, int64_t now)
{
    if (!state->clock_ends)
        return (struct phrase){""};
    return text_format("%s %s", clock_of(state, 0, you, now).text,
                       clock_of(state, 1, you, now).text);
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
