/* The rows of corpora and systems, and the rules for adding to them. */
#pragma once

#include "store/change.h"

typedef struct {
    gint64 id;
    Totals totals;
} StoredSystem;

/* Each gives 0 for a name that is not there. */
gboolean roster_find_corpus(const Database *database, const char *name, gint64 *id, GError **error);
gboolean roster_find_system(const Database *database, gint64 corpus, const char *name, gint64 *id,
                            GError **error);

/* Finds or adds the corpus and its systems, as the change's mode allows. `systems` has room for
 * them all. */
gboolean roster_enter(const Database *database, const CorpusChange *change, gint64 *corpus,
                      StoredSystem *systems, GError **error);
gboolean roster_save_totals(const Database *database, const StoredSystem *system, GError **error);
