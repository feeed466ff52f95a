/* Exporting from the browser: the current view, its selected rows, or the marked tables. */
#pragma once

#include "tui/views/view.h"

void saving_ask(Browser *browser, View *view, Action action);
void saving_toggle_mark(Browser *browser, View *view, Action action);
void saving_report_marks(Browser *browser);
void saving_unselect(Browser *browser, View *view, Action action);
gboolean saving_has_selection(const Browser *browser, const View *view);

/* The shell command that writes the query's table to `path`, or to standard output if that is
 * NULL. It is continued over lines of `width` columns. */
char *saving_command(const Browser *browser, const Query *query, const char *path, int width);
