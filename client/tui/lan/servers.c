/* The LAN screen: pick a server that was found, type an address, or host. */
#include "client/app/hosting.h"
#include "client/app/words.h"
#include "client/net/discovery.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/kit/list.h"
#include "client/tui/lan/lan.h"
#include "common/memory.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

/* The rows that follow the servers. */
enum choice { CHOICE_LOOK, CHOICE_ADDRESS, CHOICE_HOST, CHOICES };

struct servers_screen {
    struct ui *ui;
    struct seat_plan who;
    struct server_target server; /* holds the password to try first */
    struct lan_search *search;   /* NULL until the user asks to look */
    struct list list;
    struct why error;
};

static int server_count(const struct servers_screen *screen)
{
    return screen->search ? screen->search->count : 0;
}

static void draw_server(const struct found_server *server, struct canvas *canvas, struct rect row)
{
    enum { ADDRESS_WIDTH = 22, OFFER_WIDTH = 34 };
    int name_width = int_min(row.width - ADDRESS_WIDTH - OFFER_WIDTH, NAME_POINTS_MAX + 1);

    canvas_fit(canvas, row.x, row.y, name_width - 1, BOLD, server->notice.name);
    canvas_fit(canvas, row.x + name_width, row.y, ADDRESS_WIDTH - 1, INK_FAINT,
               address_text(&server->address).text);
    canvas_fit(canvas, row.x + name_width + ADDRESS_WIDTH, row.y, OFFER_WIDTH, INK_PLAIN,
               words_server(&server->notice).text);
}

static void draw_row(void *self, struct canvas *canvas, struct rect row, int index)
{
    const struct servers_screen *screen = self;
    const char *const labels[CHOICES] = {screen->search ? "Look again" : "Look for servers",
                                         "Type an address", "Host on this computer"};

    if (index < server_count(screen))
        draw_server(&screen->search->servers[index], canvas, row);
    else
        canvas_fit(canvas, row.x, row.y, row.width, INK_ACCENT | BOLD,
                   labels[index - server_count(screen)]);
}

static const char *advice(const struct servers_screen *screen)
{
    if (!screen->search)
        return "One person hosts, and the others look for that server.";
    if (!screen->search->done)
        return "Looking…";
    if (screen->search->count)
        return "Choose a server to see its matches.";
    return "No server answered. " LAN_SEARCH_ADVICE ".";
}

static void draw(void *self, struct canvas *canvas)
{
    struct servers_screen *screen = self;
    struct rect body = header_draw(canvas, "LAN", "play with others", NULL);
    bool failed = *screen->error.text;

    canvas_wrap(canvas, (struct rect){2, body.y + 1, body.width - 4, 3},
                failed ? INK_BAD | BOLD : INK_PLAIN, failed ? screen->error.text : advice(screen));
    list_draw(&screen->list, canvas, (struct rect){0, body.y + 4, body.width, body.height - 5},
              server_count(screen) + CHOICES, draw_row, screen);
    footer_draw(canvas, INK_PLAIN, NULL,
                (const struct button[]){{K_ENTER, "Choose"}, {K_ESCAPE, "Back"}, {0}});
}

static void on_search(void *self)
{
    ui_redraw(((struct servers_screen *)self)->ui);
}

static void look(struct servers_screen *screen)
{
    lan_search_free(screen->search);
    screen->search = lan_search_start(ui_app(screen->ui)->base, on_search, screen, &screen->error);
    screen->list.selected = 0;
}

static void visit(struct servers_screen *screen, const struct destination *destination)
{
    screen->server.address = destination->address;
    lan_show_lobby(screen->ui, &screen->server, &screen->who, destination);
}

static bool accept_address(void *self, const char *text, struct why *why)
{
    struct servers_screen *screen = self;
    struct preferences *preferences = &ui_app(screen->ui)->preferences;
    struct destination destination;

    if (!destination_parse(text, &destination, why))
        return false;
    struct phrase remembered = text_trimmed(text);
    remembered.text[strcspn(remembered.text, "#")] = '\0'; /* a link's match will be over by then */
    preferences_set_server(preferences, remembered.text, NULL);
    visit(screen, &destination);
    return true;
}

static void host(struct servers_screen *screen)
{
    const struct server_flags usual = host_options_unset();

    if (!hosting_start(ui_app(screen->ui), &usual, &screen->error))
        return;
    screen->error.text[0] = '\0';
    lan_show_own_lobby(screen->ui, &screen->who);
    lan_toggle_invitation(screen->ui);
}

static void take_input(void *self, struct input input)
{
    struct servers_screen *screen = self;

    if (input.key == K_ESCAPE)
        ui_close(screen->ui, screen);
    if (list_input(&screen->list, input) != LIST_CHOSEN)
        return;

    int choice = screen->list.selected - server_count(screen);
    screen->error.text[0] = '\0';
    if (choice < 0)
        visit(screen,
              &(struct destination){screen->search->servers[screen->list.selected].address});
    else if (choice == CHOICE_LOOK)
        look(screen);
    else if (choice == CHOICE_HOST)
        host(screen);
    else
        dialog_prompt(screen->ui,
                      &(struct prompt){"Address", "HOST, HOST:PORT, or the host's link:",
                                       ui_app(screen->ui)->preferences.server,
                                       .accept = accept_address, .context = screen});
}

/* The name may have been changed in a lobby. */
static void uncovered(void *self)
{
    struct servers_screen *screen = self;

    text_clean(screen->who.name, sizeof screen->who.name, ui_app(screen->ui)->preferences.name);
}

static void release(void *self)
{
    struct servers_screen *screen = self;

    lan_search_free(screen->search);
    free(screen);
}

static struct servers_screen *show(struct ui *ui, const struct seat_plan *who)
{
    static const struct screen_type type = {draw, take_input, uncovered, .release = release};
    struct servers_screen *screen = xmalloc(sizeof *screen);
    struct preferences *preferences = &ui_app(ui)->preferences;

    *screen = (struct servers_screen){.ui = ui, .who = *who};
    text_clean(preferences->name, sizeof preferences->name, who->name);
    ui_push(ui, &type, screen);
    return screen;
}

void lan_show_servers(struct ui *ui)
{
    const struct seat_plan user = seat_plan_of_user(&ui_app(ui)->preferences);

    show(ui, &user);
}

void lan_find_servers(struct ui *ui, const struct seat_plan *who, const char *password)
{
    struct servers_screen *screen = show(ui, who);

    snprintf(screen->server.password, sizeof screen->server.password, "%s", password);
    look(screen);
}
