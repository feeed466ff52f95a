/* How to write a table.
 *
 * Define a `const TableEntry NAME_entry` in a file of its own, and add it to entries.h and to the
 * list in catalogue.c; its own options go in query_options.c. Its `build` function gets a request
 * and returns all rows and columns. catalogue_run() sorts and trims them, explains an empty table,
 * and discards the table if the task was cancelled, which merely ends any scan early.
 *
 * Visit what passes the filter (scan.h, spot.h):
 *
 *     Scan scan = request_scan(request);
 *     Spot *spot = &scan.spot;
 *     while (scan_next_result(&scan))
 *         for (spot_first_error(spot); spot->op; spot_next_error(spot))
 *             if (filter_passes_pair(request->filter, spot))
 *                 ...
 *
 * A table whose rows are places is made with table_new() and table_add_place(); a long one lists
 * handles instead (listing.h). A table whose rows are groups uses groups.h, which gives it --by,
 * its first columns, and the way from each count to its evidence:
 *
 *     g_autoptr(Groups) groups = groups_by_system(request, NULL, error);
 *     ... guint group = groups_find(groups, spot); add to *array_reach(&sums, group) ...
 *     Table *table = groups_new_table(groups, request, fields, G_N_ELEMENTS(fields), main);
 *     g_autofree guint *order = groups_order(groups);
 *     ... groups_add_row(groups, table, order[i], cells);
 *
 * sequences.c is a short example. */
#pragma once

#include "analyses/catalogue.h"
#include "query/scan.h"
#include "table/table_private.h"

struct TableRequest {
    const Dataset *dataset;
    const Query *query;
    Filter *filter;
    Task *task;
};

static inline Scan request_scan(const TableRequest *request)
{
    return scan_dataset(request->dataset, request->filter, request->task);
}

/* Whether the column will be shown or sorted by; one that is not may be left empty. */
gboolean request_wants(const TableRequest *request, const char *column);

/* Reads one of the table's own options into `*number`, which keeps its value if the option is not
 * given. A value outside `allowed` is ERROR_USAGE. */
gboolean request_number(const TableRequest *request, const char *option, Range allowed,
                        double *number, GError **error);
/* Likewise for a list of labels, as a bit for each one's index. */
gboolean request_labels(const TableRequest *request, const char *option, const char *const *labels,
                        guint *bits, GError **error);

/* Notes each corpus under the filter that has no categories. */
void request_note_no_categories(const TableRequest *request, Table *table);
/* Says so if the filter names a speaker's label that stands for several people. */
void request_note_shared_labels(const TableRequest *request, Table *table);
/* Notes how many corrections and overruled labels each corpus under the filter has. */
void request_note_amendments(const TableRequest *request, Table *table);
/* Notes each corpus that was scored before pieces were found. */
void request_note_no_pieces(const TableRequest *request, Table *table);

/* Where the corpora under the filter were scored by characters, makes the headings say so: "cer"
 * for "wer". The columns keep their names. */
void request_head_characters(const TableRequest *request, Table *table);

/* Fills the column p_adjusted from the column p, by Holm's correction. FALSE if some p is empty. */
gboolean table_adjust_p(Table *table);
