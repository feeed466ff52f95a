/* The gate of the table `changes`, for a command's exit status. */
#pragma once

#include "table/table.h"

/* Passes unless the query, which made the table, has --fail-if-worse. It then fails with
 * ERROR_WORSE if a row of all words is worse, whichever rows and columns are shown. If nothing was
 * compared, or a rise beyond the margin has no interval to judge it by, that is ERROR_FAILED. */
gboolean changes_check_gate(const Table *table, const Query *query, GError **error);
