/* Which actions work now, and doing them. */
#pragma once

#include "tui/views/view.h"

/* Whether the current kind of view has the action at all, and whether it can be done now. */
gboolean actions_exists(const Browser *browser, Action action);
gboolean actions_applies(const Browser *browser, Action action);
/* Whether it applies, and is worth a place among the keys on show. */
gboolean actions_is_offered(const Browser *browser, Action action);
/* What the key does now, or ACTION_NONE. */
Action actions_of_key(const Browser *browser, gunichar code);
/* The first key that means the action now, or 0. */
gunichar actions_live_key(const Browser *browser, Action action);
/* Gives a key or a click to the dialog or the view. */
void actions_press(Browser *browser, Keystroke key);
