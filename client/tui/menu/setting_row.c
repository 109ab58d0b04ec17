#include "client/tui/menu/setting_row.h"

#include "client/app/wording.h"
#include "client/tui/kit/dialog.h"
#include "common/memory.h"

#include <stdlib.h>

struct form_row setting_row(const struct setting *setting, int value)
{
    struct form_row row = {wording_label("setting", setting->name), setting->help, true};

    if (setting->kind == SETTING_SWITCH)
        row.value = wording_label("switch", value ? "on" : "off");
    else
        row.value = value == BOT_UNSET ? text_format("by level") : text_format("%d", value);
    return row;
}

void setting_prompt(struct ui *ui, const struct setting *setting, int value,
                    bool (*accept)(void *context, const char *text, struct why *why), void *context)
{
    const struct form_row row = setting_row(setting, value);
    char *question =
        xformat("%s.\nFrom %d to %d%s.", setting->help, setting->min, setting->max,
                setting_is_for_bot(setting) ? ", or nothing to leave it to the level" : "");

    dialog_prompt(ui, &(struct prompt){row.label.text, question,
                                       value == BOT_UNSET ? "" : row.value.text, .accept = accept,
                                       .context = context, .numeric = true});
    free(question);
}
