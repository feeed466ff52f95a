/* Stores what the analyst has made: annotations, and views by name. These rows belong to no corpus,
 * so nothing that rewrites or removes a corpus touches them. */
#pragma once

#include "corpus/annotations.h"
#include "corpus/dataset.h"
#include "store/database.h"

Annotations *annotations_load(const Database *database, GError **error);
/* Makes the stored annotations those of `annotations`, which were loaded in this transaction. */
gboolean annotations_save(const Database *database, Annotations *annotations, GError **error);

/* Adds the saved views to the dataset's. */
gboolean saved_views_load(const Database *database, Dataset *dataset, GError **error);
/* Replaces the view of that name, or with NULL `arguments` removes it. */
gboolean saved_view_save(const Database *database, const char *name, const char *arguments,
                         GError **error);
