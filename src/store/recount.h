/* What follows when a stored corpus has gained systems or utterances. */
#pragma once

#include "corpus/dataset.h"
#include "store/database.h"

/* totals_add() for a corpus that may be old; see corpus_counts_wordless(). */
void totals_add_stored(Totals *totals, const Result *result, gboolean counts_wordless);

/* Sets the totals of the corpus's systems from their results, in order. */
gboolean recount_totals(const Database *database, gint64 corpus, GError **error);

/* Adds to `uneven` the utterances that some of the corpus's systems have and others lack. */
gboolean recount_uneven(const Database *database, gint64 corpus, guint32 *uneven, GError **error);
