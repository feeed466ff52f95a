/* The way from a table's counts to the lists behind them. */
#pragma once

#include "analyses/building/request.h"

/* What lists the items that a cell counts, within the table's filter and the row's group. */
typedef struct {
    const char *table; /* NULL to take the row's main evidence */
    /* The operations to keep, such as "SD"; NULL for those of the filter. With a C among them they
     * replace the filter's, since --op never shrinks a denominator. */
    const char *ops;
    const char *key; /* a further term, or NULL */
    const char *value;
    gboolean by_hyp; /* a substitution counts under its hypothesis word */
} Evidence;

typedef struct {
    Column column;
    Evidence evidence;
} Field;

/* Changes the query that opens a cell, before the row's keys narrow it. Rows count as built. */
typedef void RefineEvidence(const Table *table, guint row, const char *column, Query *query);

/* Adds the fields to a table whose columns so far are keys, and makes its cells open their
 * evidence under the filter of `query`. */
void table_add_fields(Table *table, const Query *query, const Field *fields, guint count,
                      Evidence main);
void table_refine_evidence(Table *table, RefineEvidence *refine);

/* Adds to the filter that `key` has `value`, which is a label, a range, or a value that
 * the filter lets pass. */
void query_narrow(Query *query, const char *key, const char *value);
/* Applies all of `evidence`. */
void query_take_evidence(Query *query, Evidence evidence);
/* The query that table_add_fields() was given. */
const Query *table_query(const Table *table);
