#include "corpus/collector.h"

/* Remembers the last name, as neighbours mostly share it. */
typedef struct {
    WordId from;
    WordId to;
} Renaming;

static WordId rename_into(Vocabulary *names, const Batch *batch, WordId name, Renaming *last)
{
    if (name != last->from)
        *last = (Renaming){name, vocabulary_intern(names, vocabulary_text(batch->names, name),
                                                   vocabulary_length(batch->names, name))};
    return last->to;
}

gboolean collect_counts(void *dataset, const Batch *batch, GError **error G_GNUC_UNUSED)
{
    Dataset *into = dataset;
    Corpus *corpus = &into->corpora.items[into->corpora.count - 1];
    guint32 first = corpus->utterances.count;
    Renaming recording = {NO_WORD, NO_WORD};
    Renaming speaker = {NO_WORD, NO_WORD};

    for (gsize i = 0; i < batch->utterance_count; i++) {
        Utterance utterance = batch->utterances[i];
        utterance.recording = rename_into(into->names, batch, utterance.recording, &recording);
        utterance.speaker = rename_into(into->names, batch, utterance.speaker, &speaker);
        array_push(&corpus->utterances, utterance);
    }
    for (gsize i = 0; i < batch->system_count; i++) {
        System *system = &corpus->systems.items[i];
        for (gsize j = 0; j < batch->systems[i].results.count; j++) {
            Result result = batch->systems[i].results.items[j];
            result.utterance += first;
            totals_add(&system->totals, &result);
            array_push(&system->results, result);
        }
    }
    return TRUE;
}
