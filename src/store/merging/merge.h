/* Adds other databases' content to a database, within its transaction. */
#pragma once

#include "corpus/dataset.h"
#include "store/recount.h"

typedef struct Merger Merger;

typedef struct {
    guint corpora;  /* that gained something */
    guint32 uneven; /* as recount_uneven() counts them */
} MergeOutcome;

/* All goes into the corpus of this name; with NULL, each corpus keeps its own. The arguments must
 * outlive the merger. */
Merger *merger_new(Database *database, const char *corpus);
void merger_free(Merger *merger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Merger, merger_free)

/* Adds all that `other`, loaded with PART_ALL and PART_INPUT, holds. */
gboolean merger_add(Merger *merger, const Dataset *other, GError **error);
/* Makes each corpus what one run would have made it. `outcome` starts zeroed. */
gboolean merger_finish(Merger *merger, MergeOutcome *outcome, GError **error);
