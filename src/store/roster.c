#include "store/roster.h"

#include "store/rows.h"

gboolean roster_find_corpus(const Database *database, const char *name, gint64 *id, GError **error)
{
    return database_find(database, "SELECT id FROM corpus WHERE name = ?2", 0, name, id, error);
}

gboolean roster_find_system(const Database *database, gint64 corpus, const char *name, gint64 *id,
                            GError **error)
{
    return database_find(database, "SELECT id FROM system WHERE corpus = ?1 AND name = ?2", corpus,
                         name, id, error);
}

/* Runs an INSERT whose parameters are bound, and gives the new row's id. */
static gboolean insert_row(const Database *database, sqlite3_stmt *insert, gint64 *id,
                           GError **error)
{
    if (!database_finish(database, insert, error))
        return FALSE;
    *id = sqlite3_last_insert_rowid(database->handle);
    return (*id > 0 && *id <= G_MAXINT32) || database_fail_damaged(database, error);
}

static gboolean add_corpus(const Database *database, const Corpus *corpus, gint64 *id,
                           GError **error)
{
    g_autofree char *settings = pack_attributes(corpus->settings, NULL);
    g_autoptr(sqlite3_stmt) insert = database_prepare(
        database, "INSERT INTO corpus VALUES (NULL, ?1, ?2, ?3, ?4, ?5)", 0, error);
    if (!insert)
        return FALSE;
    bind_text(insert, 1, corpus->name);
    bind_text(insert, 2, corpus->lang);
    bind_text(insert, 3, settings);
    sqlite3_bind_int(insert, 4, corpus->has_categories);
    sqlite3_bind_int(insert, 5, corpus->has_surprisal);
    return insert_row(database, insert, id, error);
}

static gboolean compare_settings(void *taker, sqlite3_stmt *row, GError **error)
{
    const Corpus *corpus = taker;
    Arena memory = {0};
    gsize length;
    const char *text = column_text(row, 0, &length);
    Attributes stored = text ? unpack_attributes(text, &memory) : NULL;
    gboolean same = stored != NULL;

    for (Attributes setting = corpus->settings; same && *setting; setting += 2) {
        const char *value = attributes_get(stored, setting[0]);
        /* A newer program may add to a corpus, as long as its models are the same. */
        if (!g_str_equal(setting[0], PACKAGE) && g_strcmp0(value, setting[1]) != 0)
            same = fail(error,
                        _("corpus “%s” was scored with %s “%s”, not “%s”; use the same options, "
                          "name another --corpus, or index all its systems again with --replace"),
                        corpus->name, setting[0], value ? value : "", setting[1]);
    }
    arena_clear(&memory);
    return same;
}

static gboolean add_system(const Database *database, gint64 corpus, const System *system,
                           gint64 *id, GError **error)
{
    g_autoptr(sqlite3_stmt) insert = database_prepare(
        database, "INSERT INTO system (corpus, name, kind, pairing) VALUES (?1, ?2, ?3, ?4)",
        corpus, error);
    if (!insert)
        return FALSE;
    bind_text(insert, 2, system->name);
    bind_text(insert, 3, system->human ? "human" : "asr");
    bind_text(insert, 4, system->pairing);
    return insert_row(database, insert, id, error);
}

typedef struct {
    const System *system;
    StoredSystem *stored;
} Extension;

static gboolean take_totals(void *taker, sqlite3_stmt *row, GError **error)
{
    const Extension *extension = taker;
    extension->stored->totals = column_totals(row, 1);
    return sqlite3_column_int(row, 0) == extension->system->human ||
           fail(error, _("system “%s” is human in one database and ASR in the other"),
                extension->system->name);
}

static gboolean enter_system(const Database *database, const CorpusChange *change, gint64 corpus,
                             const System *system, StoredSystem *stored, GError **error)
{
    if (!roster_find_system(database, corpus, system->name, &stored->id, error))
        return FALSE;
    if (!stored->id)
        return add_system(database, corpus, system, &stored->id, error);
    if (change->mode != ADD_SHARD)
        return fail(error,
                    _("corpus “%s” already has a system “%s”; give --replace to overwrite it, "
                      "or another name with NAME=PATH or --corpus"),
                    change->corpus->name, system->name);
    return database_each_row(database,
                             "SELECT kind = 'human'," SQL_TOTALS "FROM system WHERE id = ?1",
                             stored->id, take_totals, &(Extension){system, stored}, error);
}

static gboolean remove_replaced(const Database *database, const Corpus *corpus, GError **error)
{
    g_autoptr(GStrvBuilder) replaced = g_strv_builder_new();
    gint64 corpus_id;

    if (!roster_find_corpus(database, corpus->name, &corpus_id, error))
        return FALSE;
    for (gsize i = 0; i < corpus->systems.count; i++) {
        gint64 id;
        if (!roster_find_system(database, corpus_id, corpus->systems.items[i].name, &id, error))
            return FALSE;
        if (id)
            g_strv_builder_add(replaced, corpus->systems.items[i].name);
    }
    g_auto(GStrv) names = g_strv_builder_end(replaced);
    return !*names || store_remove(database, corpus->name, (const char *const *)names, error);
}

gboolean roster_enter(const Database *database, const CorpusChange *change, gint64 *corpus,
                      StoredSystem *systems, GError **error)
{
    const Corpus *wanted = change->corpus;
    if ((change->mode == REPLACE_SYSTEMS && !remove_replaced(database, wanted, error)) ||
        !roster_find_corpus(database, wanted->name, corpus, error))
        return FALSE;

    gboolean done = *corpus
                        ? database_each_row(database, "SELECT settings FROM corpus WHERE id = ?1",
                                            *corpus, compare_settings, (void *)wanted, error)
                        : add_corpus(database, wanted, corpus, error);
    for (gsize i = 0; done && i < wanted->systems.count; i++)
        done =
            enter_system(database, change, *corpus, &wanted->systems.items[i], &systems[i], error);
    return done;
}

gboolean roster_save_totals(const Database *database, const StoredSystem *system, GError **error)
{
    g_autoptr(sqlite3_stmt) update = database_prepare(
        database,
        "UPDATE system SET (" SQL_TOTALS ") = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) WHERE id = ?1",
        system->id, error);
    if (!update)
        return FALSE;
    bind_totals(update, 2, &system->totals);
    return database_finish(database, update, error);
}
