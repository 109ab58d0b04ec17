#include "client/app/table/inside.h"
#include "client/app/words.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/text.h"

#include <stdlib.h>

static void note_about(struct table *table, int seat, const char *deed)
{
    char *name = words_name(table_stream(table, NO_SEAT), seat);

    table_note(table, "%s %s.", name, deed);
    free(name);
}

/* A watcher or a guest may have any name, so each is marked as such. */
static void on_chat(struct table *table, const json_t *chat)
{
    bool watching = json_int(chat, "seat", NO_SEAT) == NO_SEAT,
         guest = !json_flag(chat, "recorded");
    char line[NAME_SIZE + 4 * CHAT_POINTS_MAX + 32];
    char *raw = xformat("%s%s: %s", json_text(chat, "name"),
                        watching ? (guest ? " (guest, watching)" : " (watching)")
                                 : (guest ? " (guest)" : ""),
                        json_text(chat, "text"));

    text_clean(line, sizeof line, raw);
    free(raw);
    table_add_note(table, true, line);
}

static int64_t deadline(const json_t *message, const char *key)
{
    int ms = json_int(message, key, -1);

    return ms < 0 ? 0 : clock_ms() + ms;
}

static void on_presence(struct table *table, int seat, const json_t *presence)
{
    bool away = !json_flag(presence, "present"), changed = away != table->away[seat];

    /* On a private server it could only be a bot that is just starting. */
    if (table->here[seat] || venue_is_private(&table->venue))
        return;
    table->away[seat] = away;
    table->inside->grace_deadline[seat] = deadline(presence, "grace_ms");
    table->inside->claim_deadline[seat] = deadline(presence, "claim_ms");
    if (changed && table_grace_ms(table, seat) != TABLE_NO_LIMIT) {
        char *left = words_duration(table_grace_ms(table, seat));
        char *deed = xformat("is away, and has %s to come back", left);
        note_about(table, seat, deed);
        free(deed);
        free(left);
    } else if (changed) {
        note_about(table, seat, away ? "is away" : "is back");
    }
    table_tell(table, NEWS_CHANGED);
}

bool talk_receive(struct chair *chair, const json_t *message)
{
    struct table *table = chair->table;
    int seat = json_int(message, "seat", NO_SEAT);

    if (!chair_leads(chair))
        return false;
    if (message_is(message, "chat")) {
        on_chat(table, message);
        return true;
    }
    if ((seat != 0 && seat != 1) || !chair->stream.start)
        return false;
    if (message_is(message, "presence")) {
        on_presence(table, seat, message);
    } else if (message_is(message, "draw_offered")) {
        table->draw_offer = seat;
        note_about(table, seat, "offers a draw");
    } else if (message_is(message, "draw_declined")) {
        table->draw_offer = NO_SEAT;
        note_about(table, seat, "declines the draw");
    } else if (message_is(message, "rematch_offered") && !table->here[seat]) {
        table->rematch_offer = seat;
        note_about(table, seat, "asks for a rematch");
    } else {
        return false;
    }
    return true;
}
