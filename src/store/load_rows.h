/* Loads the two long tables, trusting none of their rows. */
#pragma once

#include "store/extras.h"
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

/* The blobs of optional arrays. They add names to the dataset, so one thread unpacks them at the
 * end, in an order that does not depend on the others. */
typedef struct {
    Arena memory;
    ARRAY_OF(Blob) blobs; /* in step with the rows; it ends after the last row that has one */
} PendingExtras;

/* One thread's share of the loading. */
typedef struct {
    const Database *database;
    DatasetParts parts;
    const CorpusKey *key;
    Arena *memory;
    LoadProgress *progress;
    PendingExtras *extras;
} RowSource;

gboolean load_utterances(const RowSource *source, Corpus *corpus, Vocabulary *names,
                         GError **error);

/* Needs no utterances yet: load_link_results() finishes the work once they are there. */
gboolean load_results(const RowSource *source, gint64 system_id, System *system, GError **error);

/* These unpack `extras`, and give FALSE if something does not fit: the results their utterances,
 * say, or the system's totals. */
gboolean load_link_utterances(Dataset *dataset, Corpus *corpus, const PendingExtras *extras);
gboolean load_link_results(Dataset *dataset, const Corpus *corpus, System *system,
                           const PendingExtras *extras);
void pending_extras_clear(PendingExtras *extras);
