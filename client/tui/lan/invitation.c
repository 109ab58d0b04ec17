/* What the host shows to friends. */
#include "client/app/invitation.h"
#include "client/app/hosting.h"
#include "client/app/qr_code.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/ui.h"
#include "client/tui/lan/lan.h"
#include "common/memory.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 2, TEXT_WIDTH_MIN = 40 };

/* Two rows of modules to a line; or, with no half blocks to be had, two columns to a module. */
static struct rect qr_size(const struct qr_code *qr, bool halves)
{
    return (struct rect){.width = halves ? qr->side : 2 * qr->side,
                         .height = halves ? (qr->side + 1) / 2 : qr->side};
}

static void draw_qr(const struct qr_code *qr, struct canvas *canvas, struct rect area, bool halves)
{
    static const char *const blocks[] = {" ", "▀", "▄", "█"};

    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            bool light = halves || !qr->dark[y][x / 2];
            const char *text =
                halves ? blocks[qr->dark[2 * y][x] + 2 * qr->dark[2 * y + 1][x]] : " ";
            canvas_text(canvas, area.x + x, area.y + y,
                        light ? PAPER_WHITE | INK_BLACK : PAPER_SPACE, text);
        }
    }
}

static char *details_of(const struct hosting *hosting)
{
    char *text = NULL;
    size_t length;
    FILE *out = xopen_memstream(&text, &length);

    if (hosting->offline)
        fputs("This computer is on no network, so nobody else can come yet.\n\n", out);
    if (*hosting->server.password)
        fputs("They will need the password.\n\n", out);
    fprintf(out, "To be sure that it is you, they add\n--fingerprint %s\n\n",
            hosting_fingerprint(hosting).text);
    fprintf(out, "A firewall must let through\n%s.", hosting_ports(hosting).text);
    for (int i = 1; i < hosting->address_count; i++)
        fprintf(out, "%s\n%s", i == 1 ? "\n\nThis computer's other addresses:" : "",
                address_text(&hosting->addresses[i]).text);
    fclose(out);
    return allocated(text);
}

bool lan_draw_qr(struct canvas *canvas, struct rect *beside, const char *link)
{
    bool halves = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    struct qr_code qr;

    qr_code_make(&qr, link);

    struct rect square = qr_size(&qr, halves);
    square.x = canvas->width - MARGIN - square.width;
    square.y = beside->y;
    if (!*link || !qr.side || square.y + square.height >= canvas->height ||
        square.x <= TEXT_WIDTH_MIN)
        return false;
    draw_qr(&qr, canvas, square, halves);
    beside->width = square.x - MARGIN - beside->x;
    return true;
}

/* The command may be NULL, and the link empty. `checked` is shown in its place if it fits a row. */
static void draw_ways_in(struct canvas *canvas, struct rect body, const char *command,
                         const char *link, const char *checked, const char *details)
{
    struct rect text = {MARGIN, body.y + 1, body.width - 2 * MARGIN, body.height - 1};

    if (command) {
        canvas_text(canvas, text.x, text.y++, INK_PLAIN, "In a terminal, a friend types:");
        text.y += canvas_wrap(canvas, text, INK_ACCENT | BOLD, command);
    }

    bool fits = lan_draw_qr(canvas, &text, link);
    text.y++;
    canvas_text(canvas, text.x, text.y++, INK_PLAIN,
                *link ? "In a browser, or on a phone:" : "This server has no web page.");
    text.y += canvas_wrap(canvas, text, INK_ACCENT | BOLD,
                          text_width(checked) <= text.width ? checked : link);
    if (!fits && *link)
        canvas_text(canvas, text.x, text.y++, INK_FAINT, "A larger window shows it as a QR code.");
    text.y++;
    text.height = body.y + body.height - text.y;
    canvas_wrap(canvas, text, INK_PLAIN, details);
}

void lan_draw_invitation(struct canvas *canvas, struct rect body, const struct hosting *hosting,
                         const char *code)
{
    char *command = hosting_join_command(hosting, 0, code), *details = details_of(hosting);

    draw_ways_in(canvas, body, command, hosting_web_link(hosting, code).text,
                 hosting_checked_link(hosting, code).text, details);
    free(details);
    free(command);
}

struct link_screen {
    struct ui *ui;
    struct phrase title, link, details;
    char *command;
};

static void draw_link(void *self, struct canvas *canvas)
{
    const struct link_screen *screen = self;
    struct rect body = header_draw(canvas, screen->title.text, NULL, NULL);

    footer_draw(canvas, INK_PLAIN, NULL, (const struct button[]){{K_ENTER, "Done"}, {0}});
    draw_ways_in(canvas, body, screen->command, screen->link.text, screen->link.text,
                 screen->details.text);
}

static void link_input(void *self, struct input input)
{
    if (input.key == K_ENTER || input.key == K_ESCAPE)
        ui_close(((struct link_screen *)self)->ui, self);
}

static void release_link(void *self)
{
    free(((struct link_screen *)self)->command);
    free(self);
}

void lan_show_link(struct ui *ui, const struct server_target *server, struct link_offer offer)
{
    static const struct screen_type type = {draw_link, link_input, .release = release_link};
    struct link_screen *screen = xmalloc(sizeof *screen);

    *screen = (struct link_screen){
        ui, text_format("%s", offer.title), invitation_link(ui_app(ui), server, offer.place),
        text_format("%s", offer.details),
        offer.is_code ? invitation_command(ui_app(ui), server, offer.place) : NULL};
    ui_push(ui, &type, screen);
}

static void draw(void *ui, struct canvas *canvas)
{
    struct rect body = header_draw(canvas, "Invite friends", NULL, NULL);

    footer_draw(canvas, INK_PLAIN, NULL,
                (const struct button[]){{K_ENTER, "Done"},
                                        {'h', "Host's tools"},
                                        {K_NONE, "i brings this back, on any screen"},
                                        {0}});
    lan_draw_invitation(canvas, body, ui_app(ui)->hosting, NULL);
}

static void take_input(void *ui, struct input input)
{
    if (input.key == K_ENTER || input.key == K_ESCAPE || input.key == 'h')
        ui_close(ui, ui);
    if (input.key == 'h')
        lan_show_host_tools(ui, &ui_app(ui)->hosting->server);
}

/* The screen has no state of its own, so the ui pointer serves as its identity. */
void lan_toggle_invitation(struct ui *ui)
{
    static const struct screen_type type = {draw, take_input};
    struct hosting *hosting = ui_app(ui)->hosting;

    if (ui_is_top(ui, ui)) {
        ui_close(ui, ui);
    } else if (hosting) {
        hosting_find_addresses(hosting);
        ui_push(ui, &type, ui);
    }
}
