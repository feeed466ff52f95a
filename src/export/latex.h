/* Users' text inside LaTeX. */
#pragma once

#include "table/table.h"

/* Appends printable text so that it stays text, and compiles with what latex_append_needs() names.
 */
void latex_append(GString *out, const char *text);
/* Appends the comment that names the packages, which are a comma list, and whatever else the
 * table's letters need. */
void latex_append_needs(GString *out, const Table *table, const char *packages);
