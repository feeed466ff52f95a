/* Loads a database, trusting none of it. */
#include "store/rows.h"
#include "store/schema.h"
#include "store/store.h"

#include <math.h>

enum { ROWS_PER_REPORT = 4096 };

typedef struct {
    Database *database;
    Dataset *dataset;
    guint64 rows_done;
    guint64 rows_expected;
    GHashTable *known_sets; /* JSON text to Attributes */

    /* The corpus at hand. */
    Corpus *corpus;
    System *system;
    Renumbering word_ids;
    ARRAY_OF(float) log_probabilities; /* by word id */
    ARRAY_OF(Attributes) attribute_sets;
} Loader;

static gboolean wants(const Loader *loader, DatasetParts part)
{
    return (loader->dataset->parts & part) != 0;
}

static const char *copy_text(const Loader *loader, sqlite3_stmt *row, int column)
{
    gsize length;
    const char *text = column_text(row, column, &length);
    return text ? arena_string(&loader->dataset->memory, text, length) : NULL;
}

static WordId intern_text(Vocabulary *vocabulary, sqlite3_stmt *row, int column)
{
    gsize length;
    const char *text = column_text(row, column, &length);
    return text ? vocabulary_intern(vocabulary, text, length) : NO_WORD;
}

static gboolean count_row(Loader *loader, GError **error)
{
    return ++loader->rows_done % ROWS_PER_REPORT ||
           task_advance(loader->database->task, loader->rows_done, loader->rows_expected, error);
}

static gboolean take_word(void *taker, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    Loader *loader = taker;
    WordId word = intern_text(loader->dataset->words, row, 1);

    if (word == NO_WORD || row_number(row) != loader->word_ids.count)
        return FALSE;
    array_push(&loader->word_ids, word);
    while (loader->log_probabilities.count <= word)
        array_push(&loader->log_probabilities, NAN);
    loader->log_probabilities.items[word] = (float)column_real(row, 2);
    return !loader->corpus->has_surprisal || isfinite(loader->log_probabilities.items[word]);
}

static gboolean take_attribute_set(void *taker, sqlite3_stmt *row, GError **error G_GNUC_UNUSED)
{
    Loader *loader = taker;
    gsize length;
    const char *text = column_text(row, 1, &length);

    if (!text || row_number(row) != loader->attribute_sets.count)
        return FALSE;
    Attributes set = g_hash_table_lookup(loader->known_sets, text);
    if (!set) {
        set = unpack_attributes(text, &loader->dataset->memory);
        g_hash_table_insert(loader->known_sets, g_strdup(text), (void *)set);
    }
    array_push(&loader->attribute_sets, set);
    return set != NULL;
}

static gboolean read_attributes(const Loader *loader, sqlite3_stmt *row, int column,
                                Attributes *attributes)
{
    if (sqlite3_column_type(row, column) == SQLITE_NULL)
        return TRUE;
    guint64 number = sqlite3_column_int64(row, column);
    *attributes =
        number < loader->attribute_sets.count ? loader->attribute_sets.items[number] : NULL;
    return *attributes != NULL;
}

static gboolean read_times(const Loader *loader, sqlite3_stmt *row, int column, gsize count,
                           const WordTime **times)
{
    Blob blob = wants(loader, PART_TIMES) ? column_blob(row, column) : (Blob){0};
    return !blob.bytes || (*times = unpack_times(blob, count, &loader->dataset->memory));
}

static gboolean take_utterance(void *taker, sqlite3_stmt *row, GError **error)
{
    enum { NAME = 1, RECORDING, SPEAKER, START, END, ATTRIBUTES, SIZE, TOKENS, TEXT, TIMES };
    Loader *loader = taker;
    Dataset *dataset = loader->dataset;
    Utterance utterance = {
        .id = copy_text(loader, row, NAME),
        .start = column_real(row, START),
        .end = column_real(row, END),
        .token_count = (guint32)sqlite3_column_int(row, SIZE) / PACKED_TOKEN,
        .recording = intern_text(dataset->names, row, RECORDING),
        .speaker = intern_text(dataset->names, row, SPEAKER),
    };

    if (row_number(row) != loader->corpus->utterances.count || !utterance.id ||
        utterance.recording == NO_WORD || utterance.speaker == NO_WORD ||
        !read_attributes(loader, row, ATTRIBUTES, &utterance.attributes) ||
        !read_times(loader, row, TIMES, utterance.token_count, &utterance.times))
        return FALSE;
    if (wants(loader, PART_WORDS) &&
        !(utterance.tokens = unpack_tokens(column_blob(row, TOKENS), utterance.token_count,
                                           &loader->word_ids, &dataset->memory)))
        return FALSE;
    if (wants(loader, PART_TEXT) && !(utterance.text = copy_text(loader, row, TEXT)))
        return FALSE;
    array_push(&loader->corpus->utterances, utterance);
    return count_row(loader, error);
}

enum {
    RESULT_CORRECT = 1,
    RESULT_SUB,
    RESULT_DEL,
    RESULT_INS,
    RESULT_FLAGS,
    RESULT_DECODE_TIME,
    RESULT_ATTRIBUTES,
    RESULT_OPS,
    RESULT_TOKENS,
    RESULT_REF_TOKENS,
    RESULT_FORGIVEN,
    RESULT_TEXT,
    RESULT_TIMES,
};

static gboolean read_words(const Loader *loader, sqlite3_stmt *row, const Result *result,
                           Alignment *alignment)
{
    const Utterance *utterance = &loader->corpus->utterances.items[result->utterance];
    Arena *memory = &loader->dataset->memory;
    guint32 ref_words = counts_ref_words(result->counts);

    alignment->ops = unpack_ops(column_blob(row, RESULT_OPS), result->counts, memory);
    alignment->hyp = unpack_tokens(column_blob(row, RESULT_TOKENS),
                                   counts_hyp_words(result->counts), &loader->word_ids, memory);
    if (sqlite3_column_type(row, RESULT_REF_TOKENS) != SQLITE_NULL)
        alignment->ref = unpack_tokens(column_blob(row, RESULT_REF_TOKENS), ref_words,
                                       &loader->word_ids, memory);
    else if (ref_words == utterance->token_count)
        alignment->ref = utterance->tokens;

    Blob forgiven = column_blob(row, RESULT_FORGIVEN);
    alignment->forgiven_count = forgiven.size / PACKED_FORGIVEN;
    alignment->forgiven = unpack_forgiven(forgiven, alignment->forgiven_count,
                                          counts_pairs(result->counts), &loader->word_ids, memory);
    return alignment->ops && alignment->hyp && alignment->ref && alignment->forgiven;
}

static gboolean read_alignment(const Loader *loader, sqlite3_stmt *row, Result *result)
{
    Alignment *alignment = arena_alloc(&loader->dataset->memory, sizeof *alignment);
    *alignment = (Alignment){0};
    result->alignment = alignment;
    return (!wants(loader, PART_WORDS) || read_words(loader, row, result, alignment)) &&
           (!wants(loader, PART_TEXT) || (alignment->text = copy_text(loader, row, RESULT_TEXT))) &&
           read_times(loader, row, RESULT_TIMES, counts_hyp_words(result->counts),
                      &alignment->times);
}

static gboolean take_result(void *taker, sqlite3_stmt *row, GError **error)
{
    Loader *loader = taker;
    Result result = {
        .counts = {sqlite3_column_int(row, RESULT_CORRECT), sqlite3_column_int(row, RESULT_SUB),
                   sqlite3_column_int(row, RESULT_DEL), sqlite3_column_int(row, RESULT_INS)},
        .utterance = row_number(row),
        .decode_time = (float)column_real(row, RESULT_DECODE_TIME),
        .flags = sqlite3_column_int(row, RESULT_FLAGS),
    };
    const System *system = loader->system;

    if (result.utterance >= loader->corpus->utterances.count || result.flags >= RESULT_LOOP * 2 ||
        isinf(result.decode_time) ||
        (system->results.count &&
         system->results.items[system->results.count - 1].utterance >= result.utterance) ||
        !read_attributes(loader, row, RESULT_ATTRIBUTES, &result.attributes) ||
        (wants(loader, ~PART_COUNTS) && !read_alignment(loader, row, &result)))
        return FALSE;
    array_push(&loader->system->results, result);
    return count_row(loader, error);
}

/* A query for the owner's rows that reads the columns of unwanted parts as NULL. */
static char *select_parts(const Loader *loader, const char *table, const char *counts,
                          const char *words, const char *no_words)
{
    return g_strdup_printf("SELECT id, %s, %s, %s, %s FROM %s WHERE" SQL_OWNED "ORDER BY id",
                           counts, wants(loader, PART_WORDS) ? words : no_words,
                           wants(loader, PART_TEXT) ? "text" : "NULL",
                           wants(loader, PART_TIMES) ? "times" : "NULL", table);
}

static gboolean load_results(Loader *loader, gint64 id, GError **error)
{
    g_autofree char *sql =
        select_parts(loader, "result", "correct, sub, del, ins, flags, decode_time, attributes",
                     "ops, tokens, ref_tokens, forgiven", "NULL, NULL, NULL, NULL");
    System *system = loader->system;
    Totals found = {0};

    array_reserve(&system->results,
                  MIN(system->totals.utterances, loader->corpus->utterances.count));
    if (!database_each_row(loader->database, sql, id, take_result, loader, error))
        return FALSE;
    for (gsize i = 0; i < system->results.count; i++)
        totals_add(&found, &system->results.items[i]);
    return memcmp(&found, &system->totals, offsetof(Totals, wer_sum)) == 0;
}

static gboolean take_system(void *taker, sqlite3_stmt *row, GError **error)
{
    Loader *loader = taker;
    array_push(&loader->corpus->systems, (System){.name = copy_text(loader, row, 1),
                                                  .pairing = copy_text(loader, row, 2),
                                                  .human = sqlite3_column_int(row, 3),
                                                  .totals = column_totals(row, 4)});
    loader->system = &loader->corpus->systems.items[loader->corpus->systems.count - 1];
    return loader->system->name && loader->system->pairing &&
           !isnan(loader->system->totals.wer_sum) &&
           (!wants(loader, PART_COUNTS) ||
            load_results(loader, sqlite3_column_int64(row, 0), error));
}

static gboolean load_words(Loader *loader, gint64 id, GError **error)
{
    loader->word_ids.count = loader->log_probabilities.count = 0;
    if (!database_each_row(loader->database,
                           "SELECT id, text, log_probability FROM word WHERE" SQL_OWNED
                           "ORDER BY id",
                           id, take_word, loader, error))
        return FALSE;
    if (loader->corpus->has_surprisal)
        loader->corpus->word_log_probability =
            arena_copy(&loader->dataset->memory, loader->log_probabilities.items,
                       loader->log_probabilities.count * sizeof(float));
    return TRUE;
}

static gboolean load_reference(Loader *loader, gint64 id, GError **error)
{
    g_autofree char *sql = select_parts(
        loader, "utterance", "name, recording, speaker, start, end, attributes, length(tokens)",
        "tokens", "NULL");
    loader->attribute_sets.count = 0;
    return (!wants(loader, PART_WORDS) || load_words(loader, id, error)) &&
           database_each_row(loader->database,
                             "SELECT id, text FROM attribute_set WHERE" SQL_OWNED "ORDER BY id", id,
                             take_attribute_set, loader, error) &&
           database_each_row(loader->database, sql, id, take_utterance, loader, error);
}

static gboolean take_corpus(void *taker, sqlite3_stmt *row, GError **error)
{
    Loader *loader = taker;
    Dataset *dataset = loader->dataset;
    gint64 id = sqlite3_column_int64(row, 0);
    gsize length;
    const char *settings = column_text(row, 3, &length);

    array_push(&dataset->corpora,
               (Corpus){.name = copy_text(loader, row, 1),
                        .lang = copy_text(loader, row, 2),
                        .settings = settings ? unpack_attributes(settings, &dataset->memory) : NULL,
                        .has_categories = sqlite3_column_int(row, 4) != 0,
                        .has_surprisal = sqlite3_column_int(row, 5) != 0});
    loader->corpus = &dataset->corpora.items[dataset->corpora.count - 1];
    return loader->corpus->name && loader->corpus->lang && loader->corpus->settings &&
           (!wants(loader, PART_COUNTS) || load_reference(loader, id, error)) &&
           database_each_row(loader->database,
                             "SELECT id, name, pairing, kind = 'human'," SQL_TOTALS
                             "FROM system WHERE corpus = ?1 ORDER BY id",
                             id, take_system, loader, error) &&
           loader->corpus->systems.count > 0;
}

Dataset *store_load(const char *path, DatasetParts parts, Task *task, GError **error)
{
    g_autoptr(Database) database = database_open(path, OPEN_TO_READ, task, error);
    gint64 rows;
    if (!database ||
        !database_find(database,
                       "SELECT total(results) FROM (SELECT total(utterances) + max(utterances)"
                       " AS results FROM system GROUP BY corpus)",
                       0, NULL, &rows, error))
        return NULL;

    g_autoptr(Dataset) dataset = dataset_new(parts ? parts | PART_COUNTS : 0);
    g_autoptr(GHashTable) known_sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Loader loader = {database, dataset, .rows_expected = rows, .known_sets = known_sets};
    gboolean done = database_each_row(database,
                                      "SELECT id, name, lang, settings, has_categories,"
                                      " has_surprisal FROM corpus ORDER BY id",
                                      0, take_corpus, &loader, error);
    array_free(&loader.word_ids);
    array_free(&loader.log_probabilities);
    array_free(&loader.attribute_sets);
    return done ? g_steal_pointer(&dataset) : NULL;
}
