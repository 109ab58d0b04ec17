#include "client/tui/match/match.h"

#include "client/app/words.h"
#include "client/tui/lan/lan.h"
#include "client/tui/switches.h"
#include "common/memory.h"

#include <stdlib.h>

enum { PANEL_WIDTH = 62, LOW_CLOCK_MS = 10000 };

/* A time that is running down, which keeps the frames coming. The caller frees it. */
static char *countdown(struct canvas *canvas, int ms)
{
    if (ms > 0)
        canvas_expire(canvas, ms % 1000 + 1);
    return words_duration(ms);
}

static void draw_panel(struct canvas *canvas, unsigned style, const char *title, const char *text)
{
    int rows = canvas_wrap(NULL, (struct rect){.width = PANEL_WIDTH - 4}, 0, text);
    struct rect body = {0, 1, canvas->width, canvas->height - 3};
    struct rect inside =
        canvas_box(canvas, rect_centred(body, PANEL_WIDTH, rows + 4), style, title);

    inside.y++;
    inside.height--;
    canvas_wrap(canvas, inside, INK_PLAIN, text);
}

static void draw_footer(const struct match *match, struct canvas *canvas, struct guide *guide)
{
    if (*match->notice.text)
        guide_say(guide, match->notice_style, "%s", match->notice.text);
    footer_draw(canvas, guide->style, guide->message, guide->keys);
}

static char *waiting_text(const struct table *table)
{
    struct address_text address = address_text(&table->venue.address);

    if (table->phase == TABLE_FAILED)
        return xstrdup(table->error.text);
    if (venue_is_private(&table->venue))
        return xstrdup("Setting up the match…");
    if (table->link_down)
        return xformat("The link to %s is down. Trying again…\n\n%s", address.text,
                       table->error.text);
    if (table->phase == TABLE_CONNECTING)
        return xformat("Connecting to %s…", address.text);
    return xformat("The match starts when both seats are taken.\n\nIts code is %s, on %s.",
                   table->code,
                   *table->venue.server_name ? table->venue.server_name : address.text);
}

static void draw_waiting(const struct match *match, struct canvas *canvas)
{
    const struct table *table = match->table;
    bool open = table->phase == TABLE_WAITING && !venue_is_private(&table->venue);
    bool failed = table->phase == TABLE_FAILED;
    bool invites =
        open && !table->link_down && table->venue.kind == VENUE_HOSTED && table->app->hosting;
    const char *title = failed ? "The match cannot go on"
                        : open ? "Waiting for an opponent"
                               : "One moment";
    struct rect body = header_draw(canvas, table->game ? table->game->title : "highwave",
                                   table->code, invites ? title : NULL);
    struct guide guide = {0};

    if (open)
        guide_key(&guide, 'b', "Seat the computer");
    guide_key(&guide, K_ESCAPE, failed ? "Close" : "Cancel");
    draw_footer(match, canvas, &guide);
    if (invites) {
        lan_draw_invitation(canvas, body, table->app->hosting, table->code);
    } else {
        char *text = waiting_text(table);
        draw_panel(canvas, failed ? INK_BAD : INK_ACCENT, title, text);
        free(text);
    }
}

static void draw_header(const struct match *match, struct canvas *canvas)
{
    int ms = match->table->phase == TABLE_PLAYING ? table_clock_ms(match->table) : TABLE_NO_LIMIT;

    if (ms == TABLE_NO_LIMIT) {
        stage_draw_header(&match->stage, canvas,
                          venue_is_private(&match->table->venue) ? "" : match->table->code);
        return;
    }

    char *time = countdown(canvas, ms), *left = xformat("%s left", time);
    int width = text_width(left) + 2;
    stage_draw_header(&match->stage, canvas, left);
    if (ms < LOW_CLOCK_MS)
        canvas_tint(canvas, (struct rect){canvas->width - width, 0, width, 1}, PAPER_ALERT);
    free(left);
    free(time);
}

static void draw_cover(const struct match *match, struct canvas *canvas)
{
    const char *name = match->stage.scene.names[table_seat(match->table)];
    char *text = xformat("Pass the keyboard to %s, and look away.\n\n%s: press Enter when "
                         "nobody else can see.",
                         name, name);

    draw_header(match, canvas);
    draw_panel(canvas, INK_ACCENT, "The board is hidden", text);

    footer_draw(canvas, INK_PLAIN, NULL,
                (const struct button[]){{K_ENTER, "Show my side"}, {K_ESCAPE, "Leave"}, {0}});
    free(text);
}

static struct rect draw_board(struct match *match, struct canvas *canvas)
{
    const struct table *table = match->table;
    bool playing = match_is_playing(match), company = !venue_is_private(&table->venue);
    bool hosting = table->venue.kind == VENUE_HOSTED, hint = match_can_hint(match);
    const struct button toolbar[] = {
        {CONTROL('N'), "New"},
        {'r', "Resign", .hidden = !playing},
        {'d', "Draw", .hidden = !playing},
        {'h', "Hint", match->hint != NULL, .hidden = !hint},
        {'t', "Chat", match->chatting, .hidden = !company},
        {'i', "Invite", .hidden = !hosting},
        {CONTROL('P'), company && playing ? "Prefs" : "Preferences"},
        {'?', "Help", .hidden = hosting && hint},
        {'q', "Leave"},
        {CONTROL('E'), "Exit", .hidden = company && playing && (hosting || hint)},
        {0},
    };

    return stage_draw_board(&match->stage, canvas, toolbar);
}

static void draw_absence(const struct match *match, struct canvas *canvas, struct rect *side,
                         int seat)
{
    const struct table *table = match->table;
    int grace_ms = table_grace_ms(table, seat), claim_ms = table_claim_ms(table, seat);
    bool may_claim = match_is_playing(match) && seat != match->side && claim_ms != TABLE_NO_LIMIT;
    char *grace = countdown(canvas, int_max(grace_ms, 0));
    char *claim = countdown(canvas, int_max(claim_ms, 0));
    char *limit =
        grace_ms == TABLE_NO_LIMIT ? xstrdup("") : xformat(", with %s of grace left", grace);
    char *advice =
        may_claim && claim_ms > 0 ? xformat(" You can claim the win in %s.", claim) : xstrdup("");
    char *text = xformat("%s is away%s.%s", match->stage.scene.names[seat], limit, advice);

    card_draw(canvas, side, INK_WARN, "Away", text,
              may_claim && claim_ms == 0 ? (const struct button[]){{'c', "Claim the win"}, {0}}
                                         : NULL);
    free(text);
    free(advice);
    free(limit);
    free(claim);
    free(grace);
}

static void draw_offer(const struct match *match, struct canvas *canvas, struct rect *side)
{
    int seat = match->table->draw_offer;
    bool answers = match_is_playing(match) && seat != match->side;
    char *text = xformat("%s offers a draw.", match->stage.scene.names[seat]);

    card_draw(canvas, side, INK_WARN, "Draw?", text,
              answers ? (const struct button[]){{'y', "Accept"}, {'n', "Decline"}, {0}} : NULL);
    free(text);
}

static void draw_ending(const struct match *match, struct canvas *canvas, struct rect *side)
{
    const struct table *table = match->table;

    if (table->rematch_offer != NO_SEAT) {
        char *text = xformat("%s wants a rematch.", match->stage.scene.names[table->rematch_offer]);
        card_draw(canvas, side, INK_WARN, "Again?", text,
                  (const struct button[]){{'r', "Accept"}, {0}});
        free(text);
    }
    if (table->next_level) {
        char *text = xformat("Ready for a stronger opponent? Try %s.", table->next_level);
        card_draw(canvas, side, INK_GOOD, "Well played", text,
                  (const struct button[]){{'n', "Next level"}, {0}});
        free(text);
    }
    if (table->log_path)
        card_draw(canvas, side, INK_FAINT, "Log saved as", table->log_path, NULL);
}

static bool wants_tips(const struct match *match)
{
    const struct preferences *preferences = &ui_app(match->ui)->preferences;

    return preferences->on[SWITCH_TIPS] &&
           preferences->games[game_index(match->table->game)].finished == 0;
}

/* What needs attention goes beneath the log. */
static void draw_cards(const struct match *match, struct canvas *canvas, struct rect *side)
{
    const struct table *table = match->table;
    int height = side->height;

    if (match->ended)
        draw_ending(match, canvas, side);
    if (table->phase != TABLE_PLAYING)
        return;
    if (table->link_down) {
        card_draw(canvas, side, INK_BAD, "The link is down",
                  "Trying to connect again. The match will carry on from here.", NULL);
        return;
    }
    if (table->draw_offer != NO_SEAT)
        draw_offer(match, canvas, side);
    for (int seat = 0; seat < SEATS; seat++)
        if (table->away[seat])
            draw_absence(match, canvas, side, seat);
    if (match->tip && side->height == height && wants_tips(match))
        card_draw(canvas, side, INK_ACCENT, "Tip", match->tip, NULL);
}

static void guide_ending(const struct match *match, struct guide *guide)
{
    const struct table *table = match->table;
    char *result = words_result(table_stream(table, match->side),
                                table->here[0] && table->here[1] ? NO_SEAT : match->side);

    guide_say(guide, PAPER_SELECTED | BOLD, "%s", result);
    if (match->side != NO_SEAT)
        guide_key(guide, 'r', "Rematch");
    if (table->log.over)
        guide_key(guide, 'v', "Review the match");
    guide_key(guide, K_ESCAPE, "Leave");
    free(result);
}

static void guide_waiting(const struct match *match, struct guide *guide)
{
    const struct scene *scene = &match->stage.scene;
    int turn = json_int(scene->state, "turn", NO_SEAT);

    if (match->table->link_down)
        guide_say(guide, PAPER_ALERT, "The link is down. Trying again…");
    else if (turn != NO_SEAT && turn != match->side)
        guide_say(guide, INK_PLAIN, "%s%s is to move…", match->paused ? "Paused. " : "",
                  scene->names[turn]);
    if (match_is_computers_only(match)) {
        guide_key(guide, ' ', match->paused ? "Go on" : "Pause");
        guide_key(guide, K_ENTER, "Skip ahead");
    }
    guide_key(guide, K_END, "Read the log");
}

static void guide_match(struct match *match, struct guide *guide)
{
    if (match->ended) {
        guide_ending(match, guide);
    } else if (match->handover == HANDOVER_DUE) {
        guide_say(guide, BOLD, "Have a last look, then hide your side for %s.",
                  match->stage.scene.names[!match->side]);
        guide_key(guide, K_ENTER, "Hide the board");
    } else if (match->stage.scene.legal) {
        match->stage.type->guide(match->stage.board, guide);
    } else {
        guide_waiting(match, guide);
    }
    if (match->hint)
        guide_say(guide, INK_PLAIN, "Thinking of a hint…");
    if (match->log_focused || match->chatting)
        guide->key_count = 0;
    if (match->chatting) {
        guide_key(guide, K_ENTER, "Send");
        guide_key(guide, K_ESCAPE, "Cancel");
    } else if (match->log_focused) {
        guide_key(guide, K_NONE, "Arrows, PgUp and PgDn scroll the log");
        guide_key(guide, K_HOME, "Back to the board");
    } else if (!switch_is_on(match->ui, SWITCH_TOOLBAR)) {
        guide_key(guide, CONTROL('T'), "Toolbar");
    }
    guide->keys[guide->key_count] = (struct button){0};
}

void match_draw(void *self, struct canvas *canvas)
{
    struct match *match = self;
    struct guide guide = {0};
    int wait = match_follow(match);

    if (wait >= 0)
        canvas_expire(canvas, wait);
    if (!match->stage.board) {
        draw_waiting(match, canvas);
        return;
    }
    if (match->handover == HANDOVER_COVERED) {
        draw_cover(match, canvas);
        return;
    }
    guide_match(match, &guide);
    draw_header(match, canvas);

    struct rect side = draw_board(match, canvas);
    match->tip = guide.tip ? guide.tip : match->tip;
    draw_cards(match, canvas, &side);
    stage_draw_log(&match->stage, canvas, side, match->log_focused);
    draw_footer(match, canvas, &guide);
    if (match->chatting) {
        int y = canvas->height - 2;
        /* A button arrives as its key, which would be typed. */
        canvas_region(canvas, (struct rect){0, 0, canvas->width, y}, TARGET_NONE, 0);
        canvas_fill(canvas, (struct rect){0, y, canvas->width, 1}, INK_PLAIN, " ");
        int x = canvas_text(canvas, 1, y, INK_ACCENT | BOLD, "Say: ");
        field_draw(&match->chat, canvas, (struct rect){x, y, canvas->width - x - 1, 1});
    }
}
