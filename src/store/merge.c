#include "store/change.h"

enum { UTTERANCES_PER_BATCH = 1024 };

typedef struct {
    const Dataset *dataset;
    const Corpus *corpus;
} Source;

static double stored_log_probability(const void *rater, const char *word)
{
    const Source *source = rater;
    return source->corpus
        ->word_log_probability[vocabulary_find(source->dataset->words, word, strlen(word))];
}

/* Replaces the results of `part` with the system's for the utterances from `first` to `end`. */
static void slice_results(const System *system, gsize *next, guint32 first, guint32 end,
                          System *part)
{
    part->results.count = 0;
    for (; *next < system->results.count && system->results.items[*next].utterance < end; ++*next) {
        Result result = system->results.items[*next];
        result.utterance -= first;
        array_push(&part->results, result);
    }
}

static gboolean write_batches(CorpusWriter *writer, const Source *source, Task *task,
                              GError **error)
{
    const Corpus *corpus = source->corpus;
    gsize system_count = corpus->systems.count;
    g_autofree System *parts = g_new0(System, system_count);
    g_autofree gsize *next_results = g_new0(gsize, system_count);
    gboolean done = TRUE;

    for (guint32 first = 0, end; done && first < corpus->utterances.count; first = end) {
        end = MIN(first + UTTERANCES_PER_BATCH, corpus->utterances.count);
        for (gsize i = 0; i < system_count; i++)
            slice_results(&corpus->systems.items[i], &next_results[i], first, end, &parts[i]);
        Batch batch = {corpus->utterances.items + first, end - first,           parts, system_count,
                       source->dataset->words,           source->dataset->names};
        done = corpus_writer_add(writer, &batch, error) &&
               task_advance(task, end, corpus->utterances.count, error);
    }
    for (gsize i = 0; i < system_count; i++)
        array_free(&parts[i].results);
    return done;
}

gboolean store_merge(const Database *database, const Dataset *other, GError **error)
{
    for (gsize i = 0; i < other->corpora.count; i++) {
        Source source = {other, &other->corpora.items[i]};
        CorpusChange change = {source.corpus, ADD_SHARD,
                               source.corpus->has_surprisal ? stored_log_probability : NULL,
                               &source};
        g_autoptr(CorpusWriter) writer = corpus_writer_new(database, &change, error);
        if (!writer || !write_batches(writer, &source, database->task, error) ||
            !corpus_writer_finish(writer, error))
            return FALSE;
    }
    return TRUE;
}
