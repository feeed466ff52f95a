#include "base/comma_list.h"
#include "store/roster.h"
#include "store/rows.h"
#include "store/schema.h"

#define SQL_CORPUS_RESULTS                                                                         \
    " FROM system JOIN result ON result.id BETWEEN system.id << 32"                                \
    " AND (system.id << 32) + 0xFFFFFFFF WHERE system.corpus = ?1"

static gboolean take_name(void *taker, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    GString *names = taker;
    gsize length;
    const char *name = column_text(row, 0, &length);
    if (name)
        comma_list_add(names, name);
    return name != NULL;
}

/* The names that `sql` gives, as a list; NULL on failure. */
static char *list_names(const Database *database, const char *sql, gint64 owner, GError **error)
{
    GString *names = g_string_new(NULL);
    gboolean done = database_each_row(database, sql, owner, take_name, names, error);
    return g_string_free(names, !done);
}

static gboolean delete_system(void *database, sqlite3_stmt *row, GError **error)
{
    return database_run(database, "DELETE FROM result WHERE" SQL_OWNED,
                        sqlite3_column_int64(row, 0), error);
}

static gboolean delete_corpus(const Database *database, gint64 id, GError **error)
{
    static const char *const steps[] = {
        "DELETE FROM system WHERE corpus = ?1", "DELETE FROM utterance WHERE" SQL_OWNED,
        "DELETE FROM word WHERE" SQL_OWNED,     "DELETE FROM attribute_set WHERE" SQL_OWNED,
        "DELETE FROM corpus WHERE id = ?1",
    };
    gboolean done = database_each_row(database, "SELECT id FROM system WHERE corpus = ?1", id,
                                      delete_system, (void *)database, error);
    for (gsize i = 0; done && i < G_N_ELEMENTS(steps); i++)
        done = database_run(database, steps[i], id, error);
    return done;
}

static gboolean remove_system(const Database *database, gint64 corpus, const char *name,
                              GError **error)
{
    gint64 id;
    if (!roster_find_system(database, corpus, name, &id, error))
        return FALSE;
    if (id)
        return database_run(database, "DELETE FROM result WHERE" SQL_OWNED, id, error) &&
               database_run(database, "DELETE FROM system WHERE id = ?1", id, error);
    g_autofree char *names = list_names(
        database, "SELECT name FROM system WHERE corpus = ?1 ORDER BY id", corpus, error);
    return names &&
           fail(error, _("there is no system “%s” in that corpus; it has: %s"), name, names);
}

typedef struct {
    guint8 *is_used; /* by word number */
    gint64 count;
} UsedWords;

/* Marks the words at byte `first` of each `size`-byte record. */
static void mark_words(UsedWords *use, Blob blob, gsize size, gsize first)
{
    for (gsize at = first; at + sizeof(guint32) <= blob.size; at += size) {
        guint32 number;
        memcpy(&number, blob.bytes + at, sizeof number);
        if (GUINT32_FROM_LE(number) < use->count)
            use->is_used[GUINT32_FROM_LE(number)] = TRUE;
    }
}

static gboolean take_used_words(void *use, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    mark_words(use, column_blob(row, 0), PACKED_TOKEN, 0);
    mark_words(use, column_blob(row, 1), PACKED_TOKEN, 0);
    for (gsize first = offsetof(Forgiven, rule); first < PACKED_FORGIVEN; first += sizeof(WordId))
        mark_words(use, column_blob(row, 2), PACKED_FORGIVEN, first);
    return TRUE;
}

/* Blanks rather than deletes, so that the other words keep their numbers. */
static gboolean blank_unused_words(const Database *database, gint64 corpus, GError **error)
{
    UsedWords use;
    if (!database_find(database, "SELECT count(*) FROM word WHERE" SQL_OWNED, corpus, NULL,
                       &use.count, error))
        return FALSE;
    g_autofree guint8 *is_used = use.is_used = g_malloc0(use.count + 1);
    g_autoptr(sqlite3_stmt) blank =
        database_prepare(database, "UPDATE word SET text = '' WHERE id = ?1", 0, error);
    gboolean done = blank && database_each_row(
                                 database,
                                 "SELECT tokens, NULL, NULL FROM utterance WHERE" SQL_OWNED
                                 "UNION ALL SELECT tokens, ref_tokens, forgiven" SQL_CORPUS_RESULTS,
                                 corpus, take_used_words, &use, error);
    for (guint32 number = 0; done && number < use.count; number++) {
        sqlite3_bind_int64(blank, 1, schema_row_id(corpus, number));
        done = is_used[number] || database_finish(database, blank, error);
    }
    return done;
}

static gboolean blank_unused_attributes(const Database *database, gint64 corpus, GError **error)
{
    return database_run(database,
                        "UPDATE attribute_set SET text = '{}' WHERE" SQL_OWNED
                        "AND id & 0xFFFFFFFF NOT IN ("
                        " SELECT attributes FROM utterance WHERE attributes NOT NULL AND" SQL_OWNED
                        " UNION SELECT attributes" SQL_CORPUS_RESULTS " AND attributes NOT NULL)",
                        corpus, error);
}

gboolean store_remove(const Database *database, const char *corpus, const char *const *systems,
                      GError **error)
{
    gint64 id;
    gint64 left = 0;

    if (!roster_find_corpus(database, corpus, &id, error))
        return FALSE;
    if (!id) {
        g_autofree char *names =
            list_names(database, "SELECT name FROM corpus ORDER BY id", 0, error);
        return names &&
               fail(error, _("there is no corpus “%s”; the database has: %s"), corpus, names);
    }
    for (const char *const *system = systems; system && *system; system++)
        if (!remove_system(database, id, *system, error))
            return FALSE;
    if (systems && !database_find(database, "SELECT count(*) FROM system WHERE corpus = ?1", id,
                                  NULL, &left, error))
        return FALSE;
    if (!left)
        return delete_corpus(database, id, error);
    return blank_unused_words(database, id, error) && blank_unused_attributes(database, id, error);
}
