/* The two long lists are written as text. Building thousands of JSON values would hold up every
 * match on the server for many milliseconds. Only names need escaping: the store admits no other
 * text that does. */
#include "server/tournament/report.h"

#include "common/memory.h"
#include "server/tournament/director.h"
#include "server/tournament/entrant.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { BYTES_PER_UNIT_OF_WORK = 8192 };

static const char *state_of(const struct entrant *entrant)
{
    const struct tournament *tournament = entrant->tournament;
    const struct tournament_record *record = &tournament->record;

    if (entrant_has_left(entrant))
        return "withdrawn";
    if (entrant->pairing != NO_PAIRING)
        return "playing";
    if (record->status == MATCH_FINISHED || record->closing ||
        (record->format == FORMAT_ROUND_ROBIN && tournament->pairing_count &&
         tournament->table.rows[entrant->record.number].total.pairings >= record->games &&
         !entrant_opponents_left(entrant)))
        return "done";
    if (entrant->record.entry == ENTRY_PAUSED)
        return "paused";
    return entrant_is_ready(entrant) ? "ready" : "away";
}

static json_t *number_if(bool applies, int number)
{
    return applies ? json_integer(number) : json_null();
}

static json_t *describe_you(const struct entrant *you)
{
    const struct tournament_record *record = &you->tournament->record;
    bool pairs_on = record->status != MATCH_FINISHED && !record->closing;

    return json_pack(
        "{si ss ss? so so}", "entrant", you->record.number + 1, "state", state_of(you), "match",
        you->match ? you->match->record.code : NULL, "opponents_left",
        number_if(record->format == FORMAT_ROUND_ROBIN, pairs_on ? entrant_opponents_left(you) : 0),
        "forfeit_ms", director_forfeit_ms(you));
}

/* Everything but the two lists, without its closing brace. `first` is the oldest match shown. */
static void write_head(const struct tournament *tournament, struct report report, int first,
                       FILE *out)
{
    const struct tournament_record *record = &tournament->record;
    bool timed = record->format == FORMAT_TIMED;
    json_auto_t *head = json_pack(
        "{ss sO* ss ss ss ss ss sb ss so so so si sb so so sb so* so}", "type", "tournament", "id",
        report.id, "tournament", record->code, "name", record->name, "game", record->game->name,
        "format", tournament_format_names[record->format], "status",
        match_status_names[record->status], "closing", record->closing, "created",
        record->created.text, "settings", json_loads(record->settings, 0, NULL), "games",
        number_if(!timed, record->games), "minutes", number_if(timed, record->minutes),
        "no_show_seconds", record->no_show_seconds, "private", record->private, "ms_left",
        number_if(timed && record->status == MATCH_RUNNING, tournament_ms_left(tournament)),
        "tie_breaks", json_strings(tie_break_names), "organizer", report.organizer, "you",
        report.you ? describe_you(report.you) : NULL, "next", number_if(first > 0, first));
    size_t length;
    char *line = message_line(allocated(head), &length);

    fwrite(line, 1, length - strlen("}\n"), out);
    free(line);
}

static void write_points(const char *before, double points, FILE *out)
{
    static const char *const quarters[] = {"", ".25", ".5", ".75"};
    long long count = (long long)(4 * points);

    fprintf(out, "%s%lld%s", before, count / 4, quarters[count % 4]);
}

static void write_standing(const struct tournament *tournament, const struct placing *placing,
                           const char *name, FILE *out)
{
    const struct entrant *entrant = tournament->entrants[placing->entrant];
    const struct player *player = &entrant->record.seat.player;
    struct tally tally = tournament->table.rows[placing->entrant].total.tally;

    fprintf(out,
            "{\"entrant\":%d,\"rank\":%d,\"name\":%s,\"recorded\":%s,\"bot\":%s,\"state\":\"%s\","
            "\"wins\":%d,\"draws\":%d,\"losses\":%d",
            placing->entrant + 1, placing->rank, name, player->recorded ? "true" : "false",
            player->bot ? "true" : "false", state_of(entrant), tally.wins, tally.draws,
            tally.losses);
    if (*player->level)
        fprintf(out, ",\"level\":\"%s\"", player->level);
    write_points(",\"points\":", placing->points, out);
    for (int i = 0; i < TIE_BREAKS; i++)
        write_points(i ? "," : ",\"tie_breaks\":[", placing->tie_breaks[i], out);
    fputs("]}", out);
}

static void write_standings(const struct tournament *tournament, char *const *names, FILE *out)
{
    struct placing placings[ENTRANTS_MAX];
    bool left_out[ENTRANTS_MAX] = {0};

    for (int i = 0; i < tournament->table.count; i++)
        left_out[i] =
            entrant_has_left(tournament->entrants[i]) && !tournament->table.rows[i].total.pairings;

    int count = standings_rank(&tournament->table, left_out, placings);
    for (int i = 0; i < count; i++) {
        fputs(i ? "," : "", out);
        write_standing(tournament, &placings[i], names[placings[i].entrant], out);
    }
}

static void write_pairing(const struct pairing *pairing, char *const *names, FILE *out)
{
    static const char *const winners[] = {"0", "1", "null"};
    const int *seated = pairing->seated;
    const char *quote = *pairing->match ? "\"" : "";

    fprintf(out, "{\"match\":%s%s%s,\"players\":[%s,%s],\"entrants\":[%d,%d],\"status\":", quote,
            *quote ? pairing->match : "null", quote, names[seated[0]], names[seated[1]],
            seated[0] + 1, seated[1] + 1);
    if (pairing->result == RESULT_NONE)
        fputs("\"running\"}", out);
    else
        fprintf(out, "\"finished\",\"winner\":%s,\"reason\":\"%s\"}", winners[pairing->result],
                pairing->reason);
}

char *report_line(const struct tournament *tournament, struct report report, size_t *length)
{
    int end = MIN(report.before, tournament->pairing_count), first = MAX(end - report.limit, 0);
    char *line, *names[ENTRANTS_MAX] = {0};
    FILE *out = xopen_memstream(&line, length);

    for (int i = 0; i < tournament->table.count; i++) {
        json_auto_t *name = json_string(tournament->entrants[i]->record.seat.player.name);
        names[i] = allocated(json_dumps(name, JSON_ENCODE_ANY));
    }
    write_head(tournament, report, first, out);
    fputs(",\"standings\":[", out);
    write_standings(tournament, names, out);
    fputs("],\"matches\":[", out);
    for (int i = first; i < end; i++) {
        fputs(i > first ? "," : "", out);
        write_pairing(&tournament->pairings[i], names, out);
    }
    fputs("]}\n", out);
    fclose(out);
    for (int i = 0; i < tournament->table.count; i++)
        free(names[i]);
    return line;
}

int report_answer(struct connection *asker, const struct tournament *tournament,
                  struct report report)
{
    size_t length;

    report.id = asker->request_id;
    char *line = report_line(tournament, report, &length);
    json_replace(&asker->request_id, NULL);
    connection_send_text(asker, line, length);
    free(line);
    return (int)(length / BYTES_PER_UNIT_OF_WORK);
}
