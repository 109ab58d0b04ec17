#include "client/tui/match/match.h"

#include "client/app/record_offer.h"
#include "client/app/words.h"
#include "client/tui/lan/lan.h"
#include "client/tui/switches.h"
#include "common/memory.h"
#include "common/os/clock.h"

#include <stdlib.h>

enum { PANEL_WIDTH = 62, LOW_CLOCK_MS = 10000 };

/* Asks for the next frame when a time that is running down shows another second. */
static void count_down(struct canvas *canvas, int ms)
{
    if (ms > 0)
        canvas_expire(canvas, ms % 1000 + 1);
}

static void draw_panel(struct canvas *canvas, unsigned style, const char *title, const char *text)
{
    int rows = canvas_wrap(NULL, (struct rect){.width = PANEL_WIDTH - 4}, 0, text);
    struct rect inside =
        canvas_box(canvas, rect_centred(rect_body(canvas), PANEL_WIDTH, rows + 4), style, title);

    inside.y++;
    inside.height--;
    canvas_wrap(canvas, inside, INK_PLAIN, text);
}

static void draw_footer(const struct match_screen *screen, struct canvas *canvas,
                        struct guide *guide)
{
    if (*screen->message.text && screen->match->phase != CLIENT_FAILED)
        guide_say(guide, screen->message_style, "%s", screen->message.text);
    footer_draw(canvas, guide->style, guide->message, guide->keys);
}

static char *waiting_text(const struct client_match *match)
{
    struct phrase address = address_text(&match->server.address);

    if (match->phase == CLIENT_FAILED)
        return xstrdup(match->error.text);
    if (server_target_is_private(&match->server))
        return xstrdup("Setting up the match…");
    if (match->link_down)
        return xformat("The link to %s is down. Trying again…\n\n%s", address.text,
                       match->error.text);
    if (match->phase == CLIENT_CONNECTING)
        return xformat("Connecting to %s…", address.text);
    if (*client_match_challenged(match))
        return xformat("You have challenged %s. The match starts if they accept.\n\n%s",
                       client_match_challenged(match), client_match_rating(match).text);
    return xformat("The match starts when both seats are taken.\n\nIts code is %s, on %s.\n\n%s",
                   match->code, server_target_name(&match->server).text,
                   client_match_rating(match).text);
}

static void draw_waiting(const struct match_screen *screen, struct canvas *canvas)
{
    const struct client_match *match = screen->match;
    bool open = match->phase == CLIENT_WAITING && !server_target_is_private(&match->server);
    bool failed = match->phase == CLIENT_FAILED;
    bool is_for_anyone = client_match_is_for_anyone(match);
    bool invites = is_for_anyone && !match->link_down && match->server.kind == SERVER_HOSTED &&
                   match->app->hosting;
    const char *title = failed ? "The match cannot go on"
                        : open ? "Waiting for an opponent"
                               : "One moment";
    struct rect body = header_draw(canvas, match->game ? match->game->title : "highwave",
                                   match->code, invites ? title : NULL);
    struct guide guide = {0};

    if (is_for_anyone)
        guide_key(&guide, 'b', "Seat the computer");
    if (invites)
        guide_say(&guide, INK_PLAIN, "%s", client_match_rating(match).text);
    guide_key(&guide, K_ESCAPE, failed ? "Close" : "Cancel");
    draw_footer(screen, canvas, &guide);
    if (invites) {
        lan_draw_invitation(canvas, body, match->app->hosting, match->code);
    } else {
        char *text = waiting_text(match);
        draw_panel(canvas, failed ? INK_BAD : INK_ACCENT, title, text);
        free(text);
    }
}

static void draw_header(const struct match_screen *screen, struct canvas *canvas)
{
    int ms = client_match_clock_ms(screen->match);

    if (ms == NO_LIMIT) {
        board_view_draw_header(
            &screen->view, canvas,
            server_target_is_private(&screen->match->server) ? "" : screen->match->code);
        return;
    }

    count_down(canvas, ms);
    count_down(canvas, time_until(screen->match->state->clock_ends, clock_ms()));
    const struct match_state *state = screen->match->state;
    const struct phrase clocks = words_clocks(state, screen->side, clock_ms());
    const struct phrase left = state->move_ends == state->clock_ends
                                   ? clocks
                                   : text_format("%s%s%s left", clocks.text,
                                                 *clocks.text ? "  " : "", words_duration(ms).text);
    int width = text_width(left.text) + 2;
    board_view_draw_header(&screen->view, canvas, left.text);
    if (ms < LOW_CLOCK_MS)
        canvas_tint(canvas, (struct rect){canvas->width - width, 0, width, 1}, PAPER_ALERT);
}

static void draw_cover(const struct match_screen *screen, struct canvas *canvas)
{
    const char *name = screen->view.scene.names[client_match_seat(screen->match)];
    char *text = xformat("Pass the keyboard to %s, and look away.\n\n%s: press Enter when "
                         "nobody else can see.",
                         name, name);

    draw_header(screen, canvas);
    draw_panel(canvas, INK_ACCENT, "The board is hidden", text);
    footer_draw(canvas, INK_PLAIN, NULL,
                (const struct button[]){{K_ENTER, "Show my side"}, {K_ESCAPE, "Leave"}, {0}});
    free(text);
}

static struct rect draw_board(struct match_screen *screen, struct canvas *canvas)
{
    const struct client_match *match = screen->match;
    bool playing = match_screen_is_playing(screen),
         has_company = !server_target_is_private(&match->server);
    bool hosting = match->server.kind == SERVER_HOSTED, hint = match_screen_can_hint(screen);
    bool undo = playing && client_match_faces_computer(match);
    const struct button toolbar[] = {
        {CONTROL('N'), "New"},
        {'r', "Resign", .hidden = !playing},
        {'d', "Draw", .hidden = !playing},
        {'h', "Hint", screen->hint != NULL, .hidden = !hint},
        {'u', "Undo", .hidden = !undo},
        {'t', "Chat", screen->chatting, .hidden = !has_company},
        {'i', "Invite", .hidden = !hosting},
        {CONTROL('P'), has_company && playing ? "Prefs" : "Preferences"},
        {'?', "Help", .hidden = hosting && hint},
        {'q', "Leave"},
        {CONTROL('E'), "Exit", .hidden = playing && (hosting || hint)},
        {0},
    };

    return board_view_draw_board(&screen->view, canvas, toolbar);
}

static void draw_absence(const struct match_screen *screen, struct canvas *canvas,
                         struct rect *sidebar, int seat)
{
    const struct absence *absence = &screen->match->state->absences[seat];
    int64_t now = clock_ms();
    int claim_ms =
        match_screen_is_playing(screen) ? time_until(absence->claim_from, now) : NO_LIMIT;

    count_down(canvas, time_until(absence->grace_ends, now));
    count_down(canvas, claim_ms);
    card_draw(canvas, sidebar, INK_WARN, "Away",
              text_format("%s %s", words_absence(screen->match->state, seat, now).text,
                          claim_ms > 0 ? words_claim(absence, now).text : "")
                  .text,
              claim_ms == 0 ? (const struct button[]){{'c', "Claim the win"}, {0}} : NULL);
}

static void draw_offer(const struct match_screen *screen, struct canvas *canvas,
                       struct rect *sidebar)
{
    int seat = screen->match->state->draw_offer;
    bool answers = match_screen_is_playing(screen) && seat != screen->side;
    bool withdraws =
        match_screen_is_playing(screen) && !answers && screen->match->server.revision >= 2;

    card_draw(canvas, sidebar, INK_WARN, "Draw?",
              wording("offer.draw", screen->view.scene.names[seat], NULL).text,
              answers     ? (const struct button[]){{'y', "Accept"}, {'n', "Decline"}, {0}}
              : withdraws ? (const struct button[]){{'n', "Withdraw"}, {0}}
                          : NULL);
}

static void draw_ending(const struct match_screen *screen, struct canvas *canvas,
                        struct rect *sidebar)
{
    const struct client_match *match = screen->match;

    if (match->state->rematch_offer != NO_SEAT && !match->here[match->state->rematch_offer]) {
        const char *name = screen->view.scene.names[match->state->rematch_offer];
        card_draw(
            canvas, sidebar, INK_WARN, "Again?", wording("offer.rematch", name, NULL).text,
            screen->side == NO_SEAT
                ? NULL
                : (const struct button[]){{'r', "Accept"},
                                          {'n', "Decline", .hidden = match->server.revision < 2},
                                          {0}});
    }
    if (*match->state->rematch)
        card_draw(canvas, sidebar, INK_WARN, "Rematch",
                  wording("offer.rematch_started", NULL, match->state->rematch).text,
                  (const struct button[]){{'w', "Watch it"}, {0}});
    if (screen->returns_at)
        card_draw(canvas, sidebar, INK_ACCENT, "Tournament",
                  text_format("You go back to it in %s.",
                              words_duration(time_until(screen->returns_at, clock_ms())).text)
                      .text,
                  NULL);
    if (screen->offers_record)
        card_draw(canvas, sidebar, INK_ACCENT, "Keep your record?",
                  record_offer_text(client_match_person(match)->name).text,
                  (const struct button[]){{'k', "Keep my record"}, {0}});
    if (match->next_level)
        card_draw(canvas, sidebar, INK_GOOD, "Well played",
                  text_format("Ready for a stronger opponent? Try %s.", match->next_level).text,
                  (const struct button[]){{'n', "Next level"}, {0}});
    board_view_draw_loss(&screen->view, canvas, sidebar);
    if (match->log_path)
        card_draw(canvas, sidebar, INK_FAINT, "Log saved as", match->log_path, NULL);
}

static bool wants_tips(const struct match_screen *screen)
{
    const struct preferences *preferences = &ui_app(screen->ui)->preferences;

    return preferences->on[SWITCH_TIPS] &&
           preferences->games[game_index(screen->match->game)].finished == 0;
}

/* What needs attention goes beneath the log. */
static void draw_cards(const struct match_screen *screen, struct canvas *canvas,
                       struct rect *sidebar)
{
    const struct client_match *match = screen->match;
    int height = sidebar->height;

    if (screen->ended)
        draw_ending(screen, canvas, sidebar);
    if (match->phase != CLIENT_PLAYING)
        return;
    if (match->link_down) {
        canvas_expire(canvas, 1000);
        card_draw(
            canvas, sidebar, INK_BAD, "The link is down",
            text_format("Trying to connect again. %s", client_match_return_deadline(match).text)
                .text,
            NULL);
        return;
    }
    if (match->state->stall_ends) {
        count_down(canvas, time_until(match->state->stall_ends, clock_ms()));
        card_draw(canvas, sidebar, INK_BAD, "Time is running out",
                  words_stall(match->state, screen->side, clock_ms()).text, NULL);
    }
    if (match->state->draw_offer != NO_SEAT)
        draw_offer(screen, canvas, sidebar);
    for (int seat = 0; seat < SEATS; seat++)
        if (match->state->absences[seat].away && client_match_shows_absence(match, seat))
            draw_absence(screen, canvas, sidebar, seat);
    if (*screen->hint_reason.text)
        card_draw(canvas, sidebar, INK_GOOD, "Hint", screen->hint_reason.text, NULL);
    if (screen->tip && sidebar->height == height && wants_tips(screen))
        card_draw(canvas, sidebar, INK_ACCENT, "Tip", screen->tip, NULL);
}

static void guide_ending(const struct match_screen *screen, struct guide *guide)
{
    const struct client_match *match = screen->match;
    const struct phrase result =
        words_result(client_match_stream(match, screen->side), match_screen_you(screen));

    guide_say(guide, PAPER_SELECTED | BOLD, "%s", result.text);
    if (screen->returns_at)
        guide_key(guide, K_ENTER, "Back to the tournament");
    if (screen->side != NO_SEAT && !*match->tournament)
        guide_key(guide, 'r', "Rematch");
    if (match->log.over)
        guide_key(guide, 'v', "Review the match");
    if (client_match_faces_computer(match) && match->ply > screen->side)
        guide_key(guide, 'u', "Take back your move");
    guide_key(guide, K_ESCAPE, "Leave");
}

static void guide_waiting(const struct match_screen *screen, struct guide *guide)
{
    const struct scene *scene = &screen->view.scene;
    int turn = message_seat_of(scene->state, "turn");

    if (screen->match->link_down)
        guide_say(guide, PAPER_ALERT, "The link is down. Trying again…");
    else if (turn != NO_SEAT && turn != screen->side)
        guide_say(guide, INK_PLAIN, "%s%s is to move…", screen->paused ? "Paused. " : "",
                  scene->names[turn]);
    if (match_screen_is_computers_only(screen)) {
        guide_key(guide, ' ', screen->paused ? "Go on" : "Pause");
        guide_key(guide, K_ENTER, "Skip ahead");
    }
    guide_key(guide, K_END, "Read the log");
}

static void guide_match(struct match_screen *screen, struct guide *guide)
{
    if (screen->ended) {
        guide_ending(screen, guide);
    } else if (screen->handover == HANDOVER_DUE) {
        guide_say(guide, BOLD, "Have a last look, then hide your side for %s.",
                  screen->view.scene.names[!screen->side]);
        guide_key(guide, K_ENTER, "Hide the board");
    } else if (screen->view.scene.legal) {
        screen->view.type->guide(screen->view.board, guide);
    } else {
        guide_waiting(screen, guide);
    }
    if (screen->hint)
        guide_say(guide, INK_PLAIN, "Thinking of a hint…");
    if (screen->log_focused || screen->chatting)
        guide->key_count = 0;
    if (screen->chatting) {
        guide_key(guide, K_ENTER, "Send");
        guide_key(guide, K_ESCAPE, "Cancel");
    } else if (screen->log_focused) {
        guide_key(guide, K_NONE, "Arrows, PgUp and PgDn scroll the log");
        guide_key(guide, K_HOME, "Back to the board");
    } else if (!switch_is_on(screen->ui, SWITCH_TOOLBAR)) {
        guide_key(guide, CONTROL('T'), "Toolbar");
    }
    guide->keys[guide->key_count] = (struct button){0};
}

/* On the top edge of the log, where the chat is. */
static void draw_mute_button(const struct match_screen *screen, struct canvas *canvas,
                             struct rect log)
{
    bool muted = screen->match->muted;
    int width = muted ? 10 : 8;
    const struct rect place = {log.x + log.width - width - 1, log.y, width, 1};

    canvas_fill(canvas, place, INK_PLAIN, " ");
    buttons_draw(canvas, place,
                 (const struct button[]){{'M', muted ? "Unmute" : "Mute", muted}, {0}});
}

/* It waits for a user who is typing, or has opened a review. */
static void return_when_due(struct match_screen *screen, struct canvas *canvas)
{
    int ms = time_until(screen->returns_at, clock_ms());

    count_down(canvas, ms);
    if (ms == 0 && !screen->chatting && ui_is_top(screen->ui, screen))
        ui_close(screen->ui, screen);
}

void match_screen_draw(void *self, struct canvas *canvas)
{
    struct match_screen *screen = self;
    struct guide guide = {0};
    int wait = match_screen_follow(screen);

    if (wait >= 0)
        canvas_expire(canvas, wait);
    if (screen->returns_at)
        return_when_due(screen, canvas);
    if (!screen->view.board) {
        draw_waiting(screen, canvas);
        return;
    }
    if (screen->handover == HANDOVER_COVERED) {
        draw_cover(screen, canvas);
        return;
    }
    guide_match(screen, &guide);
    draw_header(screen, canvas);

    struct rect sidebar = draw_board(screen, canvas);
    if (screen->view.aids.warned)
        client_match_note_aid(screen->match);
    screen->view.aids.warned = false;
    screen->tip = guide.tip ? guide.tip : screen->tip;
    draw_cards(screen, canvas, &sidebar);
    board_view_draw_log(&screen->view, canvas, sidebar, screen->log_focused);
    if (client_match_can_mute(screen->match))
        draw_mute_button(screen, canvas, sidebar);
    draw_footer(screen, canvas, &guide);
    if (screen->chatting) {
        int y = canvas->height - 2;
        /* Disable the buttons: a click arrives as a key, which would be typed into the chat. */
        canvas_region(canvas, (struct rect){0, 0, canvas->width, y}, TARGET_NONE, 0);
        canvas_fill(canvas, (struct rect){0, y, canvas->width, 1}, INK_PLAIN, " ");
        int x = canvas_text(canvas, 1, y, INK_ACCENT | BOLD, "Say: ");
        text_field_draw(&screen->chat, canvas, (struct rect){x, y, canvas->width - x - 1, 1});
    }
}
