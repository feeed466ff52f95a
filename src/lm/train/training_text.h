/* Turns treebanks and transcripts into sentences for a language model. */
#pragma once

#include "lm/sentences.h"
#include "read/transcript.h"

typedef struct {
    const ReadOptions *read;
    const char *lang; /* or NULL */
    /* Makes treebanks more like transcripts: joins some sentences into turns, and adds the pack's
     * hesitations and backchannels where they are rarer than in any conversation. */
    gboolean as_speech;
} TrainingTextOptions;

/* Reads CoNLL-U files, and files or folders of transcripts, whose segments are the sentences,
 * under profile `standard`. Of
 * NIST alternatives it takes the first. Fails if there are no words. */
Sentences *training_text_read(const char *const *paths, const TrainingTextOptions *options,
                              GError **error);
