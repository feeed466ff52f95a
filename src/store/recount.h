/* What follows when a stored corpus has gained systems or utterances. */
#pragma once

#include "store/database.h"

/* Sets the totals of the corpus's systems from their results, in order. */
gboolean recount_totals(const Database *database, gint64 corpus, GError **error);

/* Adds to `uneven` the utterances that some of the corpus's systems have and others lack. */
gboolean recount_uneven(const Database *database, gint64 corpus, guint32 *uneven, GError **error);
