#include "client/tui/switches.h"

#include "client/tui/kit/dialog.h"

bool switch_is_on(const struct ui *ui, enum user_switch which)
{
    return ui_app(ui)->preferences.on[which];
}

void switch_flip(struct ui *ui, enum user_switch which)
{
    struct why why;

    if (!preferences_flip(&ui_app(ui)->preferences, which, &why))
        dialog_notice(ui, "Changed for now, but not saved", why.text);
}
