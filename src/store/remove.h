/* Takes systems and corpora out of a database, so that none of their words stay in the file. */
#pragma once

#include "corpus/dataset.h"
#include "store/database.h"

/* Removes the named systems of a corpus, or with NULL all, and the corpus with its last system.
 * An unknown name is an error that lists what exists. */
gboolean store_remove(const Database *database, const char *corpus, const char *const *systems,
                      GError **error);

/* Removes the stored systems that have the names of the corpus's. If none is left the reference
 * goes too, but the corpus keeps its row, and with that its id and the paths that it remembers. */
gboolean remove_replaced(const Database *database, const Corpus *corpus, GError **error);

/* Blanks the corpus's words and attribute sets that no row uses any more. */
gboolean remove_unused_texts(const Database *database, gint64 corpus, GError **error);
