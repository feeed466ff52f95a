/* The fewest errors, then the most correct words, in a corridor too wide to visit each cell. */
#pragma once

#include "align/path.h"

/* Replaces `path`. Time and memory grow with the number of places where a row's best score rises,
 * which is small where a word is looped or none is shared. FALSE if there are too many. */
gboolean staircase_align(Sequence ref, Sequence hyp, const Region *corridor, Steps *path);
