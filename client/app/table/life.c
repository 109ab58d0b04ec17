#include "client/app/hosting.h"
#include "client/app/table/inside.h"
#include "common/memory.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void table_reset(struct table *table)
{
    struct table_inside *inside = table->inside;

    for (int seat = 0; seat < SEATS; seat++) {
        transcript_clear(&inside->chairs[seat].stream);
        inside->chairs[seat].may_move = inside->chairs[seat].fetching_log = false;
        json_replace(&inside->chairs[seat].decision, NULL);
        table->here[seat] = table->away[seat] = false;
    }
    while (table->note_count > 0)
        free(table->notes[--table->note_count].text);
    transcript_clear(&table->log);
    free(table->log_path);
    table->log_path = NULL;
    table->next_level = NULL;
    table->ply = -1;
    table->draw_offer = table->rematch_offer = NO_SEAT;
    inside->move_deadline = 0;
    inside->last_seat = 0;
}

struct table *table_new(struct app *app, const struct venue *venue)
{
    struct table *table = xmalloc(sizeof *table);

    *table = (struct table){.app = app, .venue = *venue};
    table->inside = xcalloc(1, sizeof *table->inside);
    table->notes = xcalloc(TABLE_NOTES_MAX, sizeof *table->notes);
    table_reset(table);
    return table;
}

static void hang_up(struct table *table)
{
    for (int i = 0; i < SEATS; i++) {
        struct chair *chair = &table->inside->chairs[i];
        link_close(chair->link);
        chair->link = NULL;
        chair->may_move = false;
    }
}

static void count_own_seats(const struct table *table, int count)
{
    if (table->venue.kind == VENUE_HOSTED && table->app->hosting)
        table->app->hosting->own_seats = count;
}

static void destroy(struct table *table)
{
    struct table_inside *inside = table->inside;
    bool started = inside->chairs[0].stream.start || json_object_get(inside->saved, "players");

    if (table->phase == TABLE_WAITING && !started &&
        chair_send(&inside->chairs[0], message_new("leave"), NULL))
        saved_forget(table);
    count_own_seats(table, 0);
    hang_up(table);
    table_reset(table);
    for (int i = 0; i < SEATS; i++) {
        json_decref(inside->chairs[i].request);
        json_decref(inside->chairs[i].token);
    }
    json_decref(inside->saved);
    setup_clear(&inside->setup);
    free(inside);
    free(table->notes);
    free(table);
}

void table_close(struct table *table)
{
    if (!table)
        return;
    table->inside->listener = NULL;
    table->inside->closed = true;
    if (!table->inside->in_callback)
        destroy(table);
}

void table_listen(struct table *table, table_listener *listener, void *context)
{
    table->inside->listener = listener;
    table->inside->context = context;
}

void table_tell(struct table *table, enum table_news news)
{
    count_own_seats(table, table->phase == TABLE_PLAYING ? table->here[0] + table->here[1] : 0);
    if (table->inside->listener)
        table->inside->listener(table->inside->context, news);
}

void table_fail(struct table *table, const struct why *why)
{
    table->error = *why;
    table->phase = TABLE_FAILED;
    table->link_down = false;
    hang_up(table);
    table_tell(table, NEWS_FAILED);
}

void table_add_note(struct table *table, bool chat, const char *text)
{
    if (table->note_count == TABLE_NOTES_MAX) {
        free(table->notes[0].text);
        memmove(table->notes, table->notes + 1, --table->note_count * sizeof *table->notes);
    }
    table->notes[table->note_count++] = (struct table_note){table->ply, chat, xstrdup(text)};
    table_tell(table, NEWS_NOTE);
}

void table_note(struct table *table, const char *format, ...)
{
    struct why line;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    why_set(&line, "%s", line.text);
    table_add_note(table, false, line.text);
}

bool chair_send(struct chair *chair, json_t *request, const char *id)
{
    if (!chair->link) {
        json_decref(request);
        return false;
    }
    if (id)
        json_object_set_new(request, "id", json_string(id));
    return link_send(chair->link, request);
}

static struct table *enter_callback(const struct chair *chair)
{
    chair->table->inside->in_callback = true;
    return chair->table;
}

static void leave_callback(struct table *table)
{
    table->inside->in_callback = false;
    if (table->inside->closed)
        destroy(table);
}

static void on_message(void *context, json_t *message)
{
    struct chair *chair = context;
    struct table *table = enter_callback(chair);

    if (!enter_receive(chair, message) && !stream_receive(chair, message) &&
        !talk_receive(chair, message) && message_is(message, "error") &&
        link_status(chair->link) == LINK_UP && !message_is_error(message, ERROR_REPLACED)) {
        why_set(&table->error, "%s", message_cause(message));
        table_tell(table, NEWS_REFUSED);
    }
    leave_callback(table);
}

static void note_link(struct table *table)
{
    bool down = false;

    for (int i = 0; i < table->inside->chair_count; i++)
        down |= link_status(table->inside->chairs[i].link) == LINK_DOWN;
    if (down == table->link_down)
        return;
    table->link_down = down;
    table_note(table, down ? "The connection is lost. Trying again..." : "Connected again.");
    table_tell(table, NEWS_CHANGED);
}

static void on_status(void *context, enum link_status status, const struct why *why)
{
    static const struct why died = {"this computer's private server has stopped"};
    struct chair *chair = context;
    struct table *table = enter_callback(chair);

    chair->may_move = false;
    if (status == LINK_FAILED && venue_is_private(&table->venue) &&
        local_server_has_died(&table->app->solo))
        why = &died;
    if (status != LINK_FAILED) {
        note_link(table);
    } else if (table->phase == TABLE_OVER && table->log.over) {
        hang_up(table); /* the result is worth more to a screen than the failure */
        table->link_down = false;
        table_note(table, "Disconnected: %s.", why->text);
    } else {
        table_fail(table, why);
    }
    leave_callback(table);
}

bool table_add_chair(struct table *table, const struct seat_plan *plan, json_t *request,
                     struct why *why)
{
    struct chair *chair = &table->inside->chairs[table->inside->chair_count++];
    const struct link_handlers handlers = {on_message, on_status, chair};

    *chair = (struct chair){.table = table, .plan = *plan, .request = request, .seat = NO_SEAT};
    chair->link = app_connect(table->app, &table->venue, plan->name, handlers, why);
    if (chair->link)
        return true;
    destroy(table);
    return false;
}
