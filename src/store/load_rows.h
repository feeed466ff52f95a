/* Loads the two long tables, trusting none of their rows. */
#pragma once

#include "store/rows.h"

/* What the numbers in a corpus's rows stand for. */
typedef struct {
    gint64 id;
    Renumbering word_ids;
    ARRAY_OF(Attributes) attribute_sets;
} CorpusKey;

typedef struct {
    gint rows_done; /* by all threads */
    gint64 rows_expected;
} LoadProgress;

/* One thread's share of the loading. */
typedef struct {
    const Database *database;
    DatasetParts parts;
    const CorpusKey *key;
    Arena *memory;
    LoadProgress *progress;
} RowSource;

gboolean load_utterances(const RowSource *source, Corpus *corpus, Vocabulary *names,
                         GError **error);

/* Needs no utterances yet: load_link_results() finishes the work once they are there. */
gboolean load_results(const RowSource *source, gint64 system_id, System *system, GError **error);
/* FALSE if the results do not fit the utterances or the system's totals. */
gboolean load_link_results(const Corpus *corpus, System *system, DatasetParts parts);
