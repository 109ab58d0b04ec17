#include "tests/unit/server/night.h"

static struct phrase fields_of(const json_t *message)
{
    return text_format("'tournament':'%s','token':'%s'", json_text(message, "tournament"),
                       json_text(message, "token"));
}

json_t *night_order(struct night *night, const char *type, const char *more)
{
    return client_ask(night->organizer, "tournament", "{'type':'%s',%s%s}", type, night->own.text,
                      more);
}

struct night night_open(const char *format, int people)
{
    struct night night = {rig_new()};

    rig_start(night.rig);
    night.organizer = rig_guest(night.rig, HOME);
    client_ask(night.organizer, "tournament_created",
               "{'type':'create_tournament','game':'blindsearch','no_show_seconds':%d,%s}",
               NO_SHOW_MS / 1000, format);
    night.own = fields_of(night.organizer->last);
    night.code = text_format("%s", json_text(night.organizer->last, "tournament"));
    for (int i = 0; i < people; i++) {
        night.people[i] = rig_guest(night.rig, HOME);
        night.entries[i] =
            fields_of(client_ask(night.people[i], "entered",
                                 "{'type':'enter_tournament','tournament':'%s'}", night.code.text));
    }
    return night;
}

void night_start(struct night *night)
{
    night_order(night, "start_tournament", "");
    rig_pass_time(night->rig, SOON_MS);
}

void night_restart(struct night *night)
{
    rig_stop(night->rig);
    rig_pause(100 * NO_SHOW_MS);
    rig_start(night->rig);
    night->organizer = rig_guest(night->rig, HOME);
    rig_pass_time(night->rig, SOON_MS);
}

void night_tamper(struct night *night, const char *sql)
{
    rig_stop(night->rig);
    rig_sql(night->rig, sql);
    night_restart(night);
}

void night_say(struct night *night, int person, const char *type, const char *answer)
{
    if (!night->people[person]->connection)
        night->people[person] = rig_guest(night->rig, HOME);
    client_drain(night->people[person]);
    client_ask(night->people[person], answer, "{'type':'%s',%s}", type,
               night->entries[person].text);
    rig_pass_time(night->rig, SOON_MS);
}

void night_enter(struct night *night, int person)
{
    night_say(night, person, "enter_tournament", "entered");
}

json_t *night_look(struct night *night)
{
    return night_order(night, "get_tournament", "");
}

void assert_matches(struct night *night, const char *status, const char *expected)
{
    const json_t *report = night_look(night), *match;
    struct phrase all = {""};
    size_t i;

    json_array_foreach (json_object_get(report, "matches"), i, match) {
        int seated[SEATS], winner = message_seat_of(match, "winner");
        json_unpack(json_object_get(match, "entrants"), "[ii]", &seated[0], &seated[1]);
        int first = winner == NO_SEAT ? seated[0] > seated[1] : winner;
        const char *sign = json_is(match, "status", "running") ? "-"
                           : winner == NO_SEAT                 ? "="
                                                               : ">";
        all = text_format("%s%s%d%s%d%s%s", all.text, i ? ", " : "", seated[first], sign,
                          seated[1 - first], *sign == '-' ? "" : " ", json_text(match, "reason"));
    }
    assert_string_equal(all.text, expected);
    assert_string_equal(json_text(report, "status"), status);
}
