/* The quick way to sort by a column that holds a few of the dataset's words. */
#pragma once

#include "table/table_private.h"

/* Sorts the shown rows, which must be listed, word by word. Does nothing and returns FALSE for any
 * other column, for long phrases, and when the task is cancelled. */
gboolean table_sort_phrases(Table *table, guint column, gboolean descending, Task *task);
