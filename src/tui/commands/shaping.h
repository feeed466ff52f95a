/* Choosing the table, and how it is grouped, sorted and computed. */
#pragma once

#include "tui/views/view.h"

void shaping_pick_table(Browser *browser, View *view, Action action);
void shaping_pick_groups(Browser *browser, View *view, Action action);
gboolean shaping_can_group(const Browser *browser, const View *view);
void shaping_pick_option(Browser *browser, View *view, Action action);
gboolean shaping_has_options(const Browser *browser, const View *view);

void shaping_pick_sort(Browser *browser, View *view, Action action);
/* Likewise, with the cursor on a column. */
void shaping_pick_sort_from(Browser *browser, const View *view, guint current);
void shaping_sort(Browser *browser, const char *column, gboolean falling);
/* Numbers go largest first and texts from A; the order that holds is turned around. */
void shaping_sort_naturally(Browser *browser, const Column *column);
/* "▲" or "▼" for the column that the query sorts by, else "". */
const char *shaping_sort_sign(const Query *query, const char *column);

void shaping_ask_sample(Browser *browser, View *view, Action action);
gboolean shaping_can_sample(const Browser *browser, const View *view);
