/* Indexing, for the commands that do it on the way to something else. */
#pragma once

#include "cli/input_options.h"

/* Scores `paths` (REF HYP..., ending in NULL) into the database, all or nothing. */
gboolean index_transcripts(const char *database_path, const InputOptions *options,
                           const char *const *paths, GError **error);

/* Tells of the utterances, if any, that --missing skip took from stored systems or for their sake.
 */
void index_report_skipped(guint32 count);
