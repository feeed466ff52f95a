/* Gathers scored batches into a dataset, for tables that need no database. */
#pragma once

#include "corpus/batch.h"

/* Starts zeroed but for its dataset, whose `parts` say what is kept. */
typedef struct {
    Dataset *dataset;
    GHashTable *renamings; /* for each vocabulary of the batches, its words' ids in the dataset */
} Collector;

/* Adds the batch to the dataset's last corpus, whose systems must be the batch's. Attributes are
 * not copied, nor are ids where only counts are kept. Never fails; its form is a BatchTaker's. */
gboolean collect_batch(void *collector, const Batch *batch, GError **error);
/* A collector serves one run of scoring, and leaves the dataset to the caller. */
void collector_clear(Collector *collector);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Collector, collector_clear)
