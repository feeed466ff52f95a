#include "store/recount.h"

#include "store/roster.h"
#include "store/rows.h"

void totals_add_stored(Totals *totals, const Result *result, gboolean counts_wordless)
{
    totals_add(totals, result);
    if (counts_wordless && counts_pairs(result->counts) == 0) {
        totals->utterances++;
        totals->missing += (result->flags & RESULT_MISSING) != 0;
    }
}

typedef struct {
    StoredSystem system;
    gboolean counts_wordless;
} Recount;

static gboolean add_to_totals(void *taker, const StoredValue *row, GError **error G_GNUC_UNUSED)
{
    Recount *recount = taker;
    Result result = {.counts = row_counts(row), .flags = row[RESULT_FLAGS].integer};
    totals_add_stored(&recount->system.totals, &result, recount->counts_wordless);
    return TRUE;
}

static gboolean recount_system(void *database, sqlite3_stmt *row, GError **error)
{
    Recount recount = {{.id = sqlite3_column_int64(row, 0)}, sqlite3_column_int(row, 1)};
    return rows_scan(database, (RowSelection){STORED_RESULTS, .owner = recount.system.id},
                     add_to_totals, &recount, error) &&
           roster_save_totals(database, &recount.system, error);
}

gboolean recount_totals(const Database *database, gint64 corpus, GError **error)
{
    return database_each_row(database,
                             "SELECT s.id, c.settings ->> 'rules' IS NULL FROM system AS s"
                             " JOIN corpus AS c ON c.id = s.corpus WHERE c.id = ?1",
                             corpus, recount_system, (void *)database, error);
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
