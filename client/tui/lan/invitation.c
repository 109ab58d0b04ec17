/* What the host shows to friends. */
#include "client/app/hosting.h"
#include "client/app/qr_code.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/ui.h"
#include "client/tui/lan/lan.h"
#include "common/memory.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 2 };

struct invitation {
    struct ui *ui;
    char *command, *link, *details;
    struct qr_code qr;
};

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

static void draw(void *self, struct canvas *canvas)
{
    const struct invitation *screen = self;
    bool halves = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    struct rect body = header_draw(canvas, "Invite friends", NULL, NULL);
    struct rect qr = qr_size(&screen->qr, halves);
    struct rect text = {MARGIN, body.y + 1, body.width - 2 * MARGIN, body.height - 1};

    canvas_text(canvas, text.x, text.y++, INK_PLAIN, "In a terminal, they type:");
    text.y += canvas_wrap(canvas, text, INK_ACCENT | BOLD, screen->command);
    qr.x = body.width - MARGIN - qr.width;
    qr.y = text.y;
    bool fits = qr.width && qr.y + qr.height < canvas->height && qr.x > 40;
    if (fits)
        text.width = qr.x - 2 * MARGIN;
    text.y++;
    canvas_text(canvas, text.x, text.y++, INK_PLAIN, "In a browser, or on a phone:");
    text.y += canvas_wrap(canvas, text, INK_ACCENT | BOLD, screen->link) + 1;
    text.height = body.y + body.height - text.y;
    canvas_wrap(canvas, text, INK_PLAIN, screen->details);
    footer_draw(canvas, INK_FAINT, fits ? NULL : "A larger window shows the link as a QR code.",
                (const struct button[]){{K_ENTER, "Done"}, {K_NONE, "i brings this back"}, {0}});
    if (fits)
        draw_qr(&screen->qr, canvas, qr, halves);
}

static void input(void *self, struct input input)
{
    if (input.key == K_ENTER || input.key == K_ESCAPE || input.key == 'i')
        ui_close(((struct invitation *)self)->ui, self);
}

static void release(void *self)
{
    struct invitation *screen = self;

    free(screen->command);
    free(screen->link);
    free(screen->details);
    free(screen);
}

static char *details_of(const struct hosting *hosting)
{
    char *ports = hosting_ports(hosting), *text = NULL;
    size_t length;
    FILE *out = allocated(open_memstream(&text, &length));

    if (hosting->offline)
        fputs("This computer is on no network, so nobody else can come yet.\n\n", out);
    if (*hosting->venue.password)
        fputs("They will need the password.\n\n", out);
    fprintf(out, "A firewall must let through\n%s.", ports);
    for (int i = 1; i < hosting->address_count; i++)
        fprintf(out, "%s\n%s", i == 1 ? "\n\nThis computer's other addresses:" : "",
                address_text(&hosting->addresses[i]).text);
    fclose(out);
    free(ports);
    return allocated(text);
}

void lan_show_invitation(struct ui *ui, const char *code)
{
    static const struct screen_type type = {draw, input, .release = release};
    struct hosting *hosting = ui_app(ui)->hosting;

    if (!hosting)
        return;
    hosting_find_addresses(hosting);
    struct invitation *screen = xmalloc(sizeof *screen);
    *screen = (struct invitation){ui, hosting_join_command(hosting, 0, code),
                                  hosting_web_link(hosting, code), details_of(hosting)};
    qr_code_make(&screen->qr, screen->link);
    ui_push(ui, &type, screen);
}
