/* Steps through a transcript by the rows of the list that it was opened from. */
#pragma once

#include "tui/views/exhibit.h"
#include "tui/views/passage.h"

#define NO_HIT G_MAXUINT

/* The row of `list` to go to from the passage's cursor, in the direction of `step` (1 or -1); or
 * NO_HIT. While the cursor stands on `row`, that is the next row, so the list's order is kept.
 * Once it has moved away, it is the nearest place in the transcript. */
guint hits_find_next(const Exhibit *list, guint row, const StackedUtterance *passage, int step);
