#include "store/load_rows.h"

#include "store/schema.h"

#include <math.h>

enum { ROWS_PER_REPORT = 4096 };

typedef struct {
    RowSource source;
    guint64 rows;
    Corpus *corpus;
    Vocabulary *names;
    System *system;
} RowLoader;

static gboolean wants(const RowLoader *loader, DatasetParts part)
{
    return (loader->source.parts & part) != 0;
}

static gboolean count_row(RowLoader *loader, GError **error)
{
    LoadProgress *progress = loader->source.progress;
    return ++loader->rows % ROWS_PER_REPORT ||
           task_advance(loader->source.database->task,
                        (guint)g_atomic_int_add(&progress->rows_done, ROWS_PER_REPORT),
                        progress->rows_expected, error);
}

static gboolean read_attributes(const RowLoader *loader, sqlite3_stmt *row, int column,
                                Attributes *attributes)
{
    if (sqlite3_column_type(row, column) == SQLITE_NULL)
        return TRUE;
    guint64 number = sqlite3_column_int64(row, column);
    *attributes = number < loader->source.key->attribute_sets.count
                      ? loader->source.key->attribute_sets.items[number]
                      : NULL;
    return *attributes != NULL;
}

static gboolean read_times(const RowLoader *loader, sqlite3_stmt *row, int column, gsize count,
                           const WordTime **times)
{
    Blob blob = wants(loader, PART_TIMES) ? column_blob(row, column) : (Blob){0};
    return !blob.bytes || (*times = unpack_times(blob, count, loader->source.memory));
}

static gboolean take_utterance(void *taker, sqlite3_stmt *row, GError **error)
{
    enum { NAME = 1, RECORDING, SPEAKER, START, END, ATTRIBUTES, SIZE, TOKENS, TEXT, TIMES };
    RowLoader *loader = taker;
    Utterance utterance = {
        .id = column_copy(row, NAME, loader->source.memory),
        .start = column_real(row, START),
        .end = column_real(row, END),
        .token_count = (guint32)sqlite3_column_int(row, SIZE) / PACKED_TOKEN,
        .recording = column_intern(row, RECORDING, loader->names),
        .speaker = column_intern(row, SPEAKER, loader->names),
    };

    if (row_number(row) != loader->corpus->utterances.count || !utterance.id ||
        utterance.recording == NO_WORD || utterance.speaker == NO_WORD ||
        !read_attributes(loader, row, ATTRIBUTES, &utterance.attributes) ||
        !read_times(loader, row, TIMES, utterance.token_count, &utterance.times))
        return FALSE;
    if (wants(loader, PART_WORDS) &&
        !(utterance.tokens = unpack_tokens(column_blob(row, TOKENS), utterance.token_count,
                                           &loader->source.key->word_ids, loader->source.memory)))
        return FALSE;
    if (wants(loader, PART_TEXT) &&
        !(utterance.text = column_copy(row, TEXT, loader->source.memory)))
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

static gboolean read_words(const RowLoader *loader, sqlite3_stmt *row, const Result *result,
                           Alignment *alignment)
{
    Arena *memory = loader->source.memory;
    guint32 ref_words = counts_ref_words(result->counts);

    alignment->ops = unpack_ops(column_blob(row, RESULT_OPS), result->counts, memory);
    alignment->hyp =
        unpack_tokens(column_blob(row, RESULT_TOKENS), counts_hyp_words(result->counts),
                      &loader->source.key->word_ids, memory);
    gboolean has_own_ref = sqlite3_column_type(row, RESULT_REF_TOKENS) != SQLITE_NULL;
    if (has_own_ref)
        alignment->ref = unpack_tokens(column_blob(row, RESULT_REF_TOKENS), ref_words,
                                       &loader->source.key->word_ids, memory);

    Blob forgiven = column_blob(row, RESULT_FORGIVEN);
    alignment->forgiven_count = forgiven.size / PACKED_FORGIVEN;
    alignment->forgiven =
        unpack_forgiven(forgiven, alignment->forgiven_count, counts_pairs(result->counts),
                        &loader->source.key->word_ids, memory);
    return alignment->ops && alignment->hyp && (alignment->ref || !has_own_ref) &&
           alignment->forgiven;
}

static gboolean read_alignment(const RowLoader *loader, sqlite3_stmt *row, Result *result)
{
    Alignment *alignment = arena_alloc(loader->source.memory, sizeof *alignment);
    *alignment = (Alignment){0};
    result->alignment = alignment;
    return (!wants(loader, PART_WORDS) || read_words(loader, row, result, alignment)) &&
           (!wants(loader, PART_TEXT) ||
            (alignment->text = column_copy(row, RESULT_TEXT, loader->source.memory))) &&
           read_times(loader, row, RESULT_TIMES, counts_hyp_words(result->counts),
                      &alignment->times);
}

static gboolean take_result(void *taker, sqlite3_stmt *row, GError **error)
{
    RowLoader *loader = taker;
    Result result = {
        .counts = column_counts(row, RESULT_CORRECT),
        .utterance = row_number(row),
        .decode_time = (float)column_real(row, RESULT_DECODE_TIME),
        .flags = sqlite3_column_int(row, RESULT_FLAGS),
    };
    const System *system = loader->system;

    if (result.flags >= RESULT_LOOP * 2 || isinf(result.decode_time) ||
        (system->results.count &&
         system->results.items[system->results.count - 1].utterance >= result.utterance) ||
        !read_attributes(loader, row, RESULT_ATTRIBUTES, &result.attributes) ||
        (wants(loader, ~PART_COUNTS) && !read_alignment(loader, row, &result)))
        return FALSE;
    array_push(&loader->system->results, result);
    return count_row(loader, error);
}

/* A query for the owner's rows that reads the columns of unwanted parts as NULL. */
static char *select_parts(const RowLoader *loader, const char *table, const char *counts,
                          const char *words, const char *no_words)
{
    return g_strdup_printf("SELECT id, %s, %s, %s, %s FROM %s WHERE" SQL_OWNED "ORDER BY id",
                           counts, wants(loader, PART_WORDS) ? words : no_words,
                           wants(loader, PART_TEXT) ? "text" : "NULL",
                           wants(loader, PART_TIMES) ? "times" : "NULL", table);
}

gboolean load_utterances(const RowSource *source, Corpus *corpus, Vocabulary *names, GError **error)
{
    RowLoader loader = {*source, .corpus = corpus, .names = names};
    g_autofree char *sql = select_parts(
        &loader, "utterance", "name, recording, speaker, start, end, attributes, length(tokens)",
        "tokens", "NULL");
    return database_each_row(source->database, sql, source->key->id, take_utterance, &loader,
                             error);
}

gboolean load_results(const RowSource *source, gint64 system_id, System *system, GError **error)
{
    RowLoader loader = {*source, .system = system};
    g_autofree char *sql =
        select_parts(&loader, "result", "correct, sub, del, ins, flags, decode_time, attributes",
                     "ops, tokens, ref_tokens, forgiven", "NULL, NULL, NULL, NULL");
    return database_each_row(source->database, sql, system_id, take_result, &loader, error);
}

gboolean load_link_results(const Corpus *corpus, System *system, DatasetParts parts)
{
    Totals found = {0};
    for (gsize i = 0; i < system->results.count; i++) {
        const Result *result = &system->results.items[i];
        if (result->utterance >= corpus->utterances.count)
            return FALSE;
        const Utterance *utterance = &corpus->utterances.items[result->utterance];
        if (parts & PART_WORDS && !result->alignment->ref) {
            if (counts_ref_words(result->counts) != utterance->token_count)
                return FALSE;
            ((Alignment *)result->alignment)->ref = utterance->tokens;
        }
        totals_add(&found, result);
    }
    return memcmp(&found, &system->totals, offsetof(Totals, wer_sum)) == 0;
}
