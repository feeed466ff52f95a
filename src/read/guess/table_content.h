/* Finds columns of a table by what they hold, where their names do not say. */
#pragma once

#include "read/sheet.h"

/* Each looks only among the `count` columns of `free`, and gives NO_COLUMN if it finds none. */

/* The only one that holds running text. */
int content_find_text(const Sheet *sheet, const int *free, gsize count);
/* One of roles such as "spk_1"; or, in a `timed` table, of names that take turns. */
int content_find_speaker(const Sheet *sheet, const int *free, gsize count, gboolean timed);
/* Times that rise from row to row. `*end` is NO_COLUMN if there are only starts. */
int content_find_times(const Sheet *sheet, const int *free, gsize count, int *end);
