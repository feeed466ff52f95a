/* What follows when a stored corpus has gained systems or utterances. */
#pragma once

#include "store/database.h"

/* Sets the totals of the corpus's systems from their results, in order. */
gboolean recount_totals(const Database *database, gint64 corpus, GError **error);

/* In a corpus that skips missing output, deletes the results for the utterances that some system
 * lacks, and adds the number of those to `skipped`. */
gboolean recount_common_utterances(const Database *database, gint64 corpus, guint32 *skipped,
                                   GError **error);
