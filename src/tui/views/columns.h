/* Chooses the columns of a table that suit the screen's width. */
#pragma once

#include "tui/views/exhibit.h"

enum { COLUMN_GAP = 2, ROOMY_TEXT = 36 };

/* Fills `shown` with guint columns, from left to right: those that the query names, or else the
 * main ones and what fits beside them. `room` has a gap after each. The choice does not depend on
 * the rows in view. */
void columns_choose(GArray *shown, const Exhibit *exhibit, const Query *query, int room);
/* Whether it holds the words around the row's own. */
gboolean columns_is_context(const Column *column);
