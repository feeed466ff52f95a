/* The assignment problem: pairs rows with columns so that the sum of the pairs' gains is highest.
 */
#pragma once

#include <glib.h>

#define UNASSIGNED G_MAXUINT32

/* `gains` holds the matrix row by row, and none is negative. Gives each column's row; where there
 * are more columns than rows, some are UNASSIGNED. The caller frees the array. */
guint32 *assignment_find(const gint64 *gains, guint32 rows, guint32 columns);
