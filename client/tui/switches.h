/* The user's on/off preferences, as screens read and change them. */
#pragma once

#include "client/app/app.h"
#include "client/tui/kit/ui.h"

bool switch_is_on(const struct ui *ui, enum user_switch which);

/* Both save the preferences at once, and say so in a box if that fails. */
void switch_flip(struct ui *ui, enum user_switch which);
void switches_save(struct ui *ui);
