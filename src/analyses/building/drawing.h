/* What the tables' charts share. */
#pragma once

#include "table/table_private.h"

/* Names a row by those of its keys that differ among the shown rows, leaving out `except` (or
 * NULL). Where none differs it is the system's name. Rows count as built. */
typedef struct {
    const Table *table;
    ARRAY_OF(guint) columns;
    GString *text;
} RowNamer;

RowNamer row_namer_new(const Table *table, const char *except);
/* Valid until the next call. */
const char *row_namer_name(RowNamer *namer, guint row);
void row_namer_clear(RowNamer *namer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowNamer, row_namer_clear)

/* Each returns the index of that name in the chart, adding a copy if it is new. */
guint chart_group(Chart *chart, const char *name);
guint chart_series(Chart *chart, const char *name);

/* A chart shows no more of its table's rows than this. */
guint chart_row_count(const Table *table);
