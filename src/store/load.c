/* Loads a database: the short tables first, then the utterances and each system in parallel. */
#include "base/parallel.h"
#include "store/load_rows.h"
#include "store/schema.h"
#include "store/store.h"

#include <math.h>

/* Fewer rows are read sooner than a second connection is opened. */
enum { FEWEST_ROWS_FOR_THREADS = 4000 };

typedef struct {
    gsize corpus;
    gsize system;
    gint64 id;
} SystemJob;

typedef struct {
    Database *database;
    Arena memory;
} LoadingThread;

typedef struct {
    Database *database;
    Dataset *dataset;
    GHashTable *known_sets; /* JSON text to Attributes */
    ARRAY_OF(CorpusKey) keys;
    ARRAY_OF(SystemJob) system_jobs;
    ARRAY_OF(float) log_probabilities; /* of the corpus at hand, by word id */
    LoadProgress progress;
    LoadingThread *readers; /* by thread */
} DatasetLoader;

static Corpus *last_corpus(const DatasetLoader *loader)
{
    return &loader->dataset->corpora.items[loader->dataset->corpora.count - 1];
}

static CorpusKey *last_key(const DatasetLoader *loader)
{
    return &loader->keys.items[loader->keys.count - 1];
}

static gboolean take_word(void *taker, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    DatasetLoader *loader = taker;
    CorpusKey *key = last_key(loader);
    WordId word = column_intern(row, 1, loader->dataset->words);

    if (word == NO_WORD || row_number(row) != key->word_ids.count)
        return FALSE;
    array_push(&key->word_ids, word);
    while (loader->log_probabilities.count <= word)
        array_push(&loader->log_probabilities, NAN);
    loader->log_probabilities.items[word] = (float)column_real(row, 2);
    return !last_corpus(loader)->has_surprisal || isfinite(loader->log_probabilities.items[word]);
}

static gboolean load_words(DatasetLoader *loader, gint64 corpus, GError **error)
{
    loader->log_probabilities.count = 0;
    if (!database_each_row(loader->database,
                           "SELECT id, text, log_probability FROM word WHERE" SQL_OWNED
                           "ORDER BY id",
                           corpus, take_word, loader, error))
        return FALSE;
    if (last_corpus(loader)->has_surprisal)
        last_corpus(loader)->word_log_probability =
            arena_copy(&loader->dataset->memory, loader->log_probabilities.items,
                       loader->log_probabilities.count * sizeof(float));
    return TRUE;
}

static gboolean take_attribute_set(void *taker, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    DatasetLoader *loader = taker;
    CorpusKey *key = last_key(loader);
    gsize length;
    const char *text = column_text(row, 1, &length);

    if (!text || row_number(row) != key->attribute_sets.count)
        return FALSE;
    Attributes set = g_hash_table_lookup(loader->known_sets, text);
    if (!set) {
        set = unpack_attributes(text, &loader->dataset->memory);
        g_hash_table_insert(loader->known_sets, g_strdup(text), (void *)set);
    }
    array_push(&key->attribute_sets, set);
    return set != NULL;
}

static gboolean take_system(void *taker, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    DatasetLoader *loader = taker;
    Corpus *corpus = last_corpus(loader);
    System system = {.name = column_copy(row, 1, &loader->dataset->memory),
                     .pairing = column_copy(row, 2, &loader->dataset->memory),
                     .human = sqlite3_column_int(row, 3),
                     .totals = column_totals(row, 4)};

    array_push(&loader->system_jobs, (SystemJob){loader->keys.count - 1, corpus->systems.count,
                                                 sqlite3_column_int64(row, 0)});
    array_push(&corpus->systems, system);
    /* Each result, and about as many utterances as the first system has results. */
    loader->progress.rows_expected +=
        (guint32)system.totals.utterances * (corpus->systems.count == 1 ? 2L : 1L);
    return system.name && system.pairing && !isnan(system.totals.wer_sum);
}

static gboolean take_corpus(void *taker, sqlite3_stmt *row, GError **error)
{
    DatasetLoader *loader = taker;
    Dataset *dataset = loader->dataset;
    gint64 id = sqlite3_column_int64(row, 0);
    gsize length;
    const char *settings = column_text(row, 3, &length);
    Corpus corpus = {.name = column_copy(row, 1, &dataset->memory),
                     .lang = column_copy(row, 2, &dataset->memory),
                     .settings = settings ? unpack_attributes(settings, &dataset->memory) : NULL,
                     .has_categories = sqlite3_column_int(row, 4) != 0,
                     .has_surprisal = sqlite3_column_int(row, 5) != 0};

    array_push(&dataset->corpora, corpus);
    array_push(&loader->keys, (CorpusKey){.id = id});
    return corpus.name && corpus.lang && corpus.settings &&
           (!(dataset->parts & PART_WORDS) || load_words(loader, id, error)) &&
           (!dataset->parts ||
            database_each_row(loader->database,
                              "SELECT id, text FROM attribute_set WHERE" SQL_OWNED "ORDER BY id",
                              id, take_attribute_set, loader, error)) &&
           database_each_row(loader->database,
                             "SELECT id, name, pairing, kind = 'human'," SQL_TOTALS
                             "FROM system WHERE corpus = ?1 ORDER BY id",
                             id, take_system, loader, error) &&
           last_corpus(loader)->systems.count > 0;
}

/* Job 0 is the utterances of all corpora, as they share their names; the rest are the systems. The
 * first connection's lock keeps writers out, so the others see the same content. */
static gboolean load_job(void *context, guint thread, gsize job, void **product G_GNUC_UNUSED,
                         GError **error)
{
    DatasetLoader *loader = context;
    Dataset *dataset = loader->dataset;
    LoadingThread *reader = &loader->readers[thread];

    if (!reader->database)
        reader->database =
            database_open(loader->database->path, OPEN_TO_READ, loader->database->task, error);
    RowSource source = {reader->database, dataset->parts, NULL, &reader->memory, &loader->progress};
    gboolean done = reader->database != NULL;
    if (done && job > 0) {
        const SystemJob *system = &loader->system_jobs.items[job - 1];
        source.key = &loader->keys.items[system->corpus];
        return load_results(&source, system->id,
                            &dataset->corpora.items[system->corpus].systems.items[system->system],
                            error);
    }
    for (gsize i = 0; done && i < dataset->corpora.count; i++) {
        source.key = &loader->keys.items[i];
        done = load_utterances(&source, &dataset->corpora.items[i], dataset->names, error);
    }
    return done;
}

static gboolean load_long_tables(DatasetLoader *loader, GError **error)
{
    Dataset *dataset = loader->dataset;
    gsize jobs = loader->system_jobs.count + 1;
    guint threads = loader->progress.rows_expected < FEWEST_ROWS_FOR_THREADS
                        ? 1
                        : parallel_thread_count(0, jobs);
    g_autofree LoadingThread *readers = loader->readers = g_new0(LoadingThread, threads);

    readers[0].database = loader->database;
    gboolean done =
        parallel_run(&(ParallelPlan){jobs, threads, load_job, .context = loader}, error);
    for (guint i = 0; i < threads; i++) {
        arena_adopt(&dataset->memory, &readers[i].memory);
        if (i > 0)
            g_clear_pointer(&readers[i].database, database_close);
    }
    for (gsize i = 0; done && i < loader->system_jobs.count; i++) {
        const SystemJob *job = &loader->system_jobs.items[i];
        Corpus *corpus = &dataset->corpora.items[job->corpus];
        done = load_link_results(corpus, &corpus->systems.items[job->system], dataset->parts) ||
               database_fail_damaged(loader->database, error);
    }
    return done;
}

Dataset *store_load(const char *path, DatasetParts parts, Task *task, GError **error)
{
    g_autoptr(Database) database = database_open(path, OPEN_TO_READ, task, error);
    g_autoptr(Dataset) dataset = dataset_new(parts ? parts | PART_COUNTS : 0);
    g_autoptr(GHashTable) known_sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    DatasetLoader loader = {database, dataset, .known_sets = known_sets};

    gboolean done = database &&
                    database_each_row(database,
                                      "SELECT id, name, lang, settings, has_categories,"
                                      " has_surprisal FROM corpus ORDER BY id",
                                      0, take_corpus, &loader, error) &&
                    (!parts || load_long_tables(&loader, error));
    for (gsize i = 0; i < loader.keys.count; i++) {
        array_free(&loader.keys.items[i].word_ids);
        array_free(&loader.keys.items[i].attribute_sets);
    }
    array_free(&loader.keys);
    array_free(&loader.system_jobs);
    array_free(&loader.log_probabilities);
    return done ? g_steal_pointer(&dataset) : NULL;
}
