/* The preferences, in a box over any screen. Each change is saved at once. */
#include "client/app/wording.h"
#include "client/tui/kit/bars.h"
#include "client/tui/kit/dialog.h"
#include "client/tui/kit/list.h"
#include "client/tui/screens.h"
#include "client/tui/switches.h"
#include "common/memory.h"
#include "common/text.h"
#include "proto/request.h"

#include <stdlib.h>

enum { NAME_ROW = SWITCHES, ROWS, BOX_WIDTH = 56 };

struct preferences_screen {
    struct ui *ui;
    struct list list;
};

static void draw(void *self, struct canvas *canvas)
{
    struct preferences_screen *screen = self;
    struct form_row rows[ROWS] = {[NAME_ROW] = {{"Your name"}}};
    struct rect whole = {0, 0, canvas->width, canvas->height};
    struct rect inside =
        canvas_box(canvas, rect_centred(whole, BOX_WIDTH, ROWS + 4), INK_ACCENT, "Preferences");

    for (int i = 0; i < SWITCHES; i++)
        rows[i] =
            (struct form_row){text_format("%s", switch_titles[i]), NULL, true,
                              wording_label("switch", switch_is_on(screen->ui, i) ? "on" : "off")};
    rows[NAME_ROW].value = text_format("%s", ui_app(screen->ui)->preferences.name);
    inside.y++;
    inside.height--;
    form_draw(&screen->list, canvas, inside, rows, ROWS);
    footer_draw(canvas, INK_PLAIN, "Each change is saved at once.",
                (const struct button[]){{K_ENTER, "Change"}, {K_ESCAPE, "Close"}, {0}});
}

static bool rename_user(void *self, const char *name, struct why *why)
{
    struct ui *ui = ((struct preferences_screen *)self)->ui;

    if (!name_check(name, why))
        return false;
    if (!preferences_set_name(&ui_app(ui)->preferences, name, why))
        dialog_notice(ui, "Changed for now, but not saved", why->text);
    return true;
}

static void take_input(void *self, struct input input)
{
    struct preferences_screen *screen = self;
    enum list_event event =
        form_input(&screen->list, input.key == ' ' ? (struct input){K_ENTER} : input);

    if (event >= LIST_CHOSEN && screen->list.selected < SWITCHES)
        switch_flip(screen->ui, screen->list.selected);
    else if (event == LIST_CHOSEN)
        dialog_prompt(screen->ui, &(struct prompt){"Your name", "What shall new matches call you?",
                                                   ui_app(screen->ui)->preferences.name,
                                                   NAME_POINTS_MAX, false, rename_user, screen});
    else if (event == LIST_IGNORED &&
             (input.key == K_ESCAPE || input.key == CONTROL('P') || input.key == K_CLICK))
        ui_close(screen->ui, screen);
}

void preferences_show(struct ui *ui)
{
    static const struct screen_type type = {draw, take_input, .release = free, .overlay = true};
    struct preferences_screen *screen = xcalloc(1, sizeof *screen);

    screen->ui = ui;
    ui_push(ui, &type, screen);
}
