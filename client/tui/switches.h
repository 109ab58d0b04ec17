/* The user's on/off preferences, as screens read and change them. */
#pragma once

#include "client/app/app.h"
#include "client/tui/kit/ui.h"

bool switch_is_on(const struct ui *ui, enum user_switch which);

/* Saves it at once, and says so in a box if that fails. */
void switch_flip(struct ui *ui, enum user_switch which);
