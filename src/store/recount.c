#include "store/recount.h"

#include "store/roster.h"
#include "store/rows.h"

static gboolean add_to_totals(void *totals, const StoredValue *row, GError **error G_GNUC_UNUSED)
{
    totals_add(totals, &(Result){.counts = row_counts(row), .flags = row[RESULT_FLAGS].integer});
    return TRUE;
}

static gboolean recount_system(void *database, sqlite3_stmt *row, GError **error)
{
    StoredSystem system = {.id = sqlite3_column_int64(row, 0)};
    return rows_scan(database, (RowSelection){STORED_RESULTS, .owner = system.id}, add_to_totals,
                     &system.totals, error) &&
           roster_save_totals(database, &system, error);
}

gboolean recount_totals(const Database *database, gint64 corpus, GError **error)
{
    return database_each_row(database, "SELECT id FROM system WHERE corpus = ?1", corpus,
                             recount_system, (void *)database, error);
}

gboolean recount_uneven(const Database *database, gint64 corpus, guint32 *uneven, GError **error)
{
    /* A blank line has a result only for the systems that put words there; none lacks it. */
    static const char lacked[] =
        "SELECT count(*) FROM utterance AS u WHERE" SQL_OWNED "AND ("
        " SELECT count(r.id) BETWEEN 1 AND count(*) - 1 AND (u.text != '' OR min(r.ins) = 0)"
        " FROM system AS s LEFT JOIN result AS r ON r.id = (s.id << 32) + (u.id & 0xFFFFFFFF)"
        " WHERE s.corpus = ?1)";
    gint64 count;

    if (!database_find(database, lacked, corpus, NULL, &count, error))
        return FALSE;
    *uneven += count;
    return TRUE;
}
