/* The rows of a view's table, as a search goes through them. */
#pragma once

#include "tui/views/view.h"

/* Searches the given columns (guint), or all if that is NULL. */
SearchItems row_search_new(const View *view, const GArray *columns);
