/* Gathers batches of counts into a dataset, for tables that need no database. */
#pragma once

#include "corpus/batch.h"

/* Adds the batch to the dataset's last corpus, whose systems must be the batch's. The utterances'
 * ids and attributes are not copied. Never fails; its form is a BatchTaker's. */
gboolean collect_counts(void *dataset, const Batch *batch, GError **error);
