/* What follows when a stored corpus has gained systems or utterances. */
#pragma once

#include "store/database.h"

/* Sets the totals of the corpus's systems from their results, in order. */
gboolean recount_totals(const Database *database, gint64 corpus, GError **error);

/* Counts of utterances that some of a corpus's systems have and others lack. */
typedef struct {
    guint32 skipped;
    guint32 kept;
} Uneven;

/* Adds the corpus's to `uneven`. If it skips missing output, their results are deleted. */
gboolean recount_uneven(const Database *database, gint64 corpus, Uneven *uneven, GError **error);
