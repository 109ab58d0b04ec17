/* Turns what the model reports into news and notes for the screens. */
#include "client/app/match/internal.h"
#include "client/app/words.h"
#include "common/memory.h"
#include "common/os/clock.h"

#include <stdlib.h>

static int shared_ply(const struct match_internal *internal)
{
    const struct seat_link *last = &internal->seat_links[internal->seat_link_count - 1];
    int first_ply = internal->seat_links[0].state.ply;

    return last->state.ply < first_ply ? last->state.ply : first_ply;
}

/* A guest has no rating, so only a recorded player is told that a match is not rated. */
static void note_rating(struct client_match *match)
{
    const struct transcript *stream = &match->state->stream;
    const json_t *rated = json_object_get(stream->start, "rated");

    if (rated && json_flag(transcript_player(stream, client_match_seat(match)), "recorded"))
        client_match_note(
            match, "%s",
            wording(json_is_true(rated) ? "rating.rated" : "rating.unrated", NULL, NULL).text);
}

static void note_pairing(struct client_match *match)
{
    if (match->entry)
        client_match_note(match, "%s",
                          wording("tournament.paired",
                                  words_name(&match->state->stream, !client_match_seat(match)).text,
                                  NULL)
                              .text);
}

/* For someone who came straight to a board, and not by way of the menu's offer. */
static void note_lessons(struct client_match *match)
{
    const struct app *app = match->app;

    if (!app->is_scripted && app->preferences.on[SWITCH_TIPS] &&
        client_match_is_for_learning(match) &&
        progress_is_none(&app->preferences.games[game_index(match->game)]))
        client_match_note(match, "New to %s? Try: highwave learn %s", match->game->title,
                          match->game->name);
}

static void announce_plies(struct client_match *match)
{
    while (match->ply < shared_ply(match->internal)) {
        match->phase = CLIENT_PLAYING;
        match->ply++;
        if (client_match_turn(match) != NO_SEAT)
            match->internal->last_seat = client_match_turn(match);
        client_match_tell(match, match->ply == 0 ? NEWS_STARTED : NEWS_MOVED);
        if (match->ply == 0) {
            note_pairing(match);
            note_rating(match);
            note_lessons(match);
            saved_keep(match);
        }
        if (json_int(match->state->stream.start, "fork_ply", -1) == match->ply)
            client_match_note(match, "Play goes on from move %d.", match->ply);
    }
}

static void go_back(struct client_match *match, int ply)
{
    if (ply >= match->ply)
        return;
    match->ply = ply;
    match->phase = ply < 0 ? CLIENT_WAITING : CLIENT_PLAYING;
    match->internal->last_seat = ply < 0 ? 0 : ply % SEATS;
    for (int i = 0; i < match->note_count; i++)
        if (match->notes[i].ply > ply)
            match->notes[i].ply = ply;
    client_match_tell(match, NEWS_REWOUND);
    client_match_note(
        match, "%s", wording("link.rewound", NULL, text_format("%d", ply < 0 ? 0 : ply).text).text);
}

static void follow_plies(struct seat_link *own, unsigned changes, bool could_move)
{
    struct client_match *match = own->match;
    const struct match_state *state = &own->state;
    int before = match->ply;

    if (changes & CHANGE_REWOUND) {
        json_replace(&own->decision, NULL);
        go_back(match, state->ply - (changes & (CHANGE_STARTED | CHANGE_MOVED) ? 1 : 0));
    }
    /* The move was lost with the connection. Asking again would put a script's lines out of step.
     */
    if (state->legal && seat_link_has_decided(own))
        link_send(own->link, json_incref(own->decision));
    announce_plies(match);
    bool is_new_turn = client_match_legal(match) && (!could_move || match->ply != before);
    client_match_tell(match, is_new_turn ? NEWS_TURN : NEWS_CHANGED);
}

/* An opponent who is muted may try again as a watcher. */
static bool is_by_opponent(const struct client_match *match, const json_t *chat)
{
    int seat = message_seat_of(chat, "seat"), other = !client_match_seat(match);

    return seat == other ||
           (seat == NO_SEAT && json_is(transcript_player(&match->state->stream, other), "name",
                                       json_text(chat, "name")));
}

static void note_chat(struct client_match *match, const json_t *chat)
{
    /* A watcher or a guest may have any name, so each is marked as such. */
    static const char *const marks[] = {" (guest)", "", " (guest, watching)", " (watching)"};
    int mark = json_flag(chat, "recorded") + 2 * (message_seat_of(chat, "seat") == NO_SEAT);
    char *line = xformat("%s%s: %s", json_text(chat, "name"), marks[mark], json_text(chat, "text"));
    char clean[NAME_SIZE + 4 * CHAT_POINTS_MAX + 32];
    const struct match_note note = {.chat = true, .by_opponent = is_by_opponent(match, chat)};

    if (!note.by_opponent || !match->muted)
        client_match_add_note(match, note, text_clean(clean, sizeof clean, line));
    free(line);
}

static void note_about_seat(struct client_match *match, int seat, unsigned changes)
{
    static const struct {
        enum match_change change;
        const char *key;
    } offers[] = {
        {CHANGE_DRAW_OFFERED, "offer.draw"},
        {CHANGE_DRAW_DECLINED, "offer.draw_declined"},
        {CHANGE_DRAW_WITHDRAWN, "offer.draw_withdrawn"},
        {CHANGE_REMATCH_OFFERED, "offer.rematch"},
        {CHANGE_REMATCH_WITHDRAWN, "offer.rematch_withdrawn"},
        {CHANGE_REMATCH_DECLINED, "offer.rematch_declined"},
    };
    const struct match_state *state = match->state;

    if (changes & CHANGE_REMATCH_OFFERED && match->here[seat])
        return;
    for (size_t i = 0; i < COUNT_OF(offers); i++)
        if (changes & offers[i].change)
            client_match_note(
                match, "%s",
                wording(offers[i].key, words_name(&state->stream, seat).text, NULL).text);
    if (changes & CHANGE_PRESENCE && client_match_shows_absence(match, seat))
        client_match_note(match, "%s", words_absence(state, seat, clock_ms()).text);
}

static void take_notes(struct client_match *match, int seat, unsigned changes)
{
    const struct match_state *state = match->state;

    for (int back = changes & CHANGE_CHAT ? state->new_chat : 0; back > 0; back--)
        note_chat(match, json_array_get(state->chat, json_array_size(state->chat) - back));
    if (changes & CHANGE_REMATCH_STARTED)
        client_match_note(match, "%s", wording("offer.rematch_started", NULL, state->rematch).text);
    if (changes & CHANGE_STALL_WARNING) {
        client_match_note(match, "%s",
                          words_stall(state, client_match_seat(match), clock_ms()).text);
        if (state->turn != NO_SEAT && match->here[state->turn])
            client_match_tell(match, NEWS_URGENT);
    }
    if (seat != NO_SEAT)
        note_about_seat(match, seat, changes);
}

/* The notes go too, since they may have the name that was cleared away. */
static void follow_names(struct seat_link *own, const json_t *message)
{
    struct client_match *match = own->match;

    json_object_set(own->state.stream.start, "players", json_object_get(message, "players"));
    client_match_drop_notes(match, true);
    client_match_tell(match, NEWS_RENAMED);
}

void follow_changes(struct seat_link *own, const json_t *message, unsigned changes, bool could_move)
{
    struct client_match *match = own->match;

    if (own->state.stream.start) {
        match->game = own->state.game;
        match->internal->bot_wanted[0] = match->internal->bot_wanted[1] = false;
    }
    if (message_is(message, "players_changed") && json_is(message, "match", match->code))
        follow_names(own, message);
    if (changes & CHANGE_REWOUND || (message_is(message, "state") && match->phase < CLIENT_OVER))
        follow_plies(own, changes, could_move);
    if (changes & CHANGE_ENDED && !seat_link_is_forking(own))
        ending_begin(match);
    if (seat_link_leads(own))
        take_notes(match, message_seat_of(message, "seat"), changes);
}

/* The link sends the move again by itself if the server was only busy. */
void follow_refusal(struct seat_link *own, const json_t *error)
{
    struct client_match *match = own->match;
    bool frees_turn =
        !message_says_retry(error) &&
        json_equal(json_object_get(error, "id"), json_object_get(own->decision, "id"));

    if (frees_turn)
        json_replace(&own->decision, NULL);
    wording_refusal(error, &match->error);
    client_match_tell(match, NEWS_REFUSED);
    if (frees_turn && client_match_legal(match))
        client_match_tell(match, NEWS_TURN);
}
