/* A setting in a form. One whose default is BOT_UNSET is the computer's, and may be left unset. */
#pragma once

#include "client/tui/kit/list.h"
#include "client/tui/kit/ui.h"
#include "common/bot_options.h"

static inline bool setting_is_for_bot(const struct setting *setting)
{
    return setting->standard == BOT_UNSET;
}

struct form_row setting_row(const struct setting *setting, int value);

/* Asks for a number. `accept` is as in struct prompt. */
void setting_prompt(struct ui *ui, const struct setting *setting, int value,
                    bool (*accept)(void *context, const char *text, struct why *why),
                    void *context);
