/* What the browser says about itself. */
#pragma once

#include "tui/views/view.h"

/* Lists the keys that work in the view. */
void help_show_keys(Browser *browser, View *view, Action action);
/* Shows the current row in full, what its columns mean, the table's notes and its command. */
void help_explain_row(Browser *browser, View *view, Action action);
