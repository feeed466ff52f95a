#include "store/recount.h"

#include "store/roster.h"
#include "store/rows.h"
#include "store/schema.h"

static gboolean add_to_totals(void *totals, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    totals_add(totals,
               &(Result){.counts = column_counts(row, 1), .flags = sqlite3_column_int(row, 0)});
    return TRUE;
}

static gboolean recount_system(void *database, sqlite3_stmt *row, GError **error)
{
    StoredSystem system = {.id = sqlite3_column_int64(row, 0)};
    return database_each_row(database,
                             "SELECT flags, correct, sub, del, ins FROM result WHERE" SQL_OWNED
                             "ORDER BY id",
                             system.id, add_to_totals, &system.totals, error) &&
           roster_save_totals(database, &system, error);
}

gboolean recount_totals(const Database *database, gint64 corpus, GError **error)
{
    return database_each_row(database, "SELECT id FROM system WHERE corpus = ?1", corpus,
                             recount_system, (void *)database, error);
}

static gboolean take_number(void *numbers, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    guint32 number = row_number(row);
    g_array_append_val(numbers, number);
    return TRUE;
}

static gboolean delete_results(const Database *database, gint64 corpus, const GArray *numbers,
                               GError **error)
{
    g_autoptr(sqlite3_stmt) delete = database_prepare(
        database,
        "DELETE FROM result WHERE id IN (SELECT (id << 32) + ?2 FROM system WHERE corpus = ?1)",
        corpus, error);
    gboolean done = delete != NULL;
    for (guint i = 0; done && i < numbers->len; i++) {
        sqlite3_bind_int64(delete, 2, g_array_index(numbers, guint32, i));
        done = database_finish(database, delete, error);
    }
    return done;
}

gboolean recount_uneven(const Database *database, gint64 corpus, Uneven *uneven, GError **error)
{
    /* A blank line has a result only for the systems that put words there; none lacks it. */
    static const char lacked[] =
        "SELECT id FROM utterance AS u WHERE" SQL_OWNED "AND ("
        " SELECT count(r.id) BETWEEN 1 AND count(*) - 1 AND (u.text != '' OR min(r.ins) = 0)"
        " FROM system AS s LEFT JOIN result AS r ON r.id = (s.id << 32) + (u.id & 0xFFFFFFFF)"
        " WHERE s.corpus = ?1)";
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
    gint64 skips;

    if (!database_find(
            database,
            "SELECT json_extract(settings, '$.missing') = 'skip' FROM corpus WHERE id = ?1", corpus,
            NULL, &skips, error) ||
        !database_each_row(database, lacked, corpus, take_number, numbers, error))
        return FALSE;
    *(skips ? &uneven->skipped : &uneven->kept) += numbers->len;
    return !skips || numbers->len == 0 ||
           (delete_results(database, corpus, numbers, error) &&
            recount_totals(database, corpus, error));
}
