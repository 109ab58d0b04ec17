#include "client/app/match/internal.h"
#include "client/app/words.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/text.h"

#include <stdlib.h>

static void note_about(struct client_match *match, int seat, const char *deed)
{
    char *name = words_name(client_match_stream(match, NO_SEAT), seat);

    client_match_note(match, "%s %s.", name, deed);
    free(name);
}

/* A watcher or a guest may have any name, so each is marked as such. */
static void on_chat(struct client_match *match, const json_t *chat)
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
    client_match_add_note(match, true, line);
}

static int64_t deadline(const json_t *message, const char *key)
{
    int ms = json_int(message, key, -1);

    return ms < 0 ? 0 : clock_ms() + ms;
}

static void on_presence(struct client_match *match, int seat, const json_t *presence)
{
    bool away = !json_flag(presence, "present"), changed = away != match->away[seat];

    /* On a private server it could only be a bot that is just starting. */
    if (match->here[seat] || server_target_is_private(&match->server))
        return;
    match->away[seat] = away;
    match->inside->grace_deadline[seat] = deadline(presence, "grace_ms");
    match->inside->claim_deadline[seat] = deadline(presence, "claim_ms");
    if (changed && client_match_grace_ms(match, seat) != NO_LIMIT) {
        char *left = words_duration(client_match_grace_ms(match, seat));
        char *deed = xformat("is away, and has %s to come back", left);
        note_about(match, seat, deed);
        free(deed);
        free(left);
    } else if (changed) {
        note_about(match, seat, away ? "is away" : "is back");
    }
    client_match_tell(match, NEWS_CHANGED);
}

bool talk_receive(struct seat_link *seat_link, const json_t *message)
{
    struct client_match *match = seat_link->match;
    int seat = json_int(message, "seat", NO_SEAT);

    if (!seat_link_leads(seat_link))
        return false;
    if (message_is(message, "chat")) {
        on_chat(match, message);
        return true;
    }
    if ((seat != 0 && seat != 1) || !seat_link->stream.start)
        return false;
    if (message_is(message, "presence")) {
        on_presence(match, seat, message);
    } else if (message_is(message, "draw_offered")) {
        match->draw_offer = seat;
        note_about(match, seat, "offers a draw");
    } else if (message_is(message, "draw_declined")) {
        match->draw_offer = NO_SEAT;
        note_about(match, seat, "declines the draw");
    } else if (message_is(message, "rematch_offered") && !match->here[seat]) {
        match->rematch_offer = seat;
        note_about(match, seat, "asks for a rematch");
    } else {
        return false;
    }
    return true;
}
