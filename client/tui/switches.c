#include "client/tui/switches.h"

#include "client/tui/kit/dialog.h"

bool switch_is_on(const struct ui *ui, enum user_switch which)
{
    return ui_app(ui)->preferences.on[which];
}

void switches_save(struct ui *ui)
{
    struct why why;

    if (!preferences_save(&ui_app(ui)->preferences, &why))
        dialog_notice(ui, "Changed for now, but not saved", why.text);
}

void switch_flip(struct ui *ui, enum user_switch which)
{
    ui_app(ui)->preferences.on[which] ^= true;
    switches_save(ui);
}
