/* Reads a table of decoder scores; docs/blame.md gives its layout. */
#pragma once

#include "read/comparison.h"

/* Gives each system's passages their margins as attributes (see blame.h). Rows that lack a score
 * or name no utterance of the comparison add to its warnings. */
gboolean comparison_add_scores(Comparison *comparison, const char *path, const ReadOptions *options,
                               GError **error);
