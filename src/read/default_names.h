/* Names for corpora and systems, from their paths. The caller frees the results. */
#pragma once

#include <glib.h>

/* "primock57" for primock57/ref-text, and "fleurs-de" for fleurs/de/ref.txt. Where the file is
 * named after the system whose output it also holds, its folder names the corpus. */
char *default_corpus_name(const char *path, gboolean named_after_system);

/* A name for each path: its last part, or else the parts in which it differs from its namesakes.
 * Equal paths get equal names. */
GStrv default_system_names(const char *const *paths, gsize count);
