/* The history of views, and the work of building the next one. All queries are copied. */
#pragma once

#include "tui/views/view.h"

/* Goes to a step of the history. */
void navigate_to(Browser *browser, guint position);

/* Builds the current view's table under another filter or grouping, and goes on to that. */
void navigate_vary(Browser *browser, const char *crumb, const Query *query, const Query *scope);
/* Opens a table under the filter that the user has chosen, unless it is the one on show. */
void navigate_open_table(Browser *browser, const char *table);
/* Opens the evidence for a cell in the current row, or the transcript if the row is a place. */
void navigate_open_cell(Browser *browser, guint column);
/* Shows the current exhibit in another kind of view. */
void navigate_recast(Browser *browser, const ViewClass *class, const char *crumb);
/* Builds the current view again for this query, in its place. */
void navigate_reshape(Browser *browser, const Query *query);

/* After a cancel: builds the current view again if it made room for the cancelled one. */
void navigate_resume(Browser *browser);
/* Whether the job adds a step to the history. */
gboolean navigate_is_opening(const JobClass *job);

/* Shows the overview: at once if the totals suffice, and again once everything is loaded. */
void navigate_start(Browser *browser);

/* The table that a tab shows, or NULL for another action. */
const char *navigate_tab_table(Action action);
/* Translated. */
const char *navigate_table_title(const char *table);
