/* Coding, noting and correcting the place under the cursor. Each change is in the database before
 * it is on the screen. */
#pragma once

#include "tui/views/view.h"

void coding_act(Browser *browser, View *view, Action action);
/* Whether the cursor is on a word. */
gboolean coding_applies(const Browser *browser, const View *view);
/* Notes, corrections and labels can also be changed in the tables that list them. */
gboolean coding_can_edit(const Browser *browser, const View *view);
gboolean coding_can_undo(const Browser *browser, const View *view);

/* While the user is coding, the digits and Del set codes. Returns whether it took the key. */
gboolean coding_press(Browser *browser, gunichar code);
gboolean coding_is_on(const Browser *browser);
/* Cuts its lines off the bottom of `area` while the user is coding. */
void coding_draw(Browser *browser, Rect *area);

/* Call it before the browser's dataset is freed. */
void coding_leave_dataset(Browser *browser);
void coding_close(Browser *browser);
