/* Finds an order for the words of both sides, where the speakers of either may overlap. */
#pragma once

#include "align/edit.h"
#include "align/streams.h"
#include "base/pair_map.h"

/* Replaces `path` with an alignment whose steps hold every word of `sides`, each side in an order
 * that its turns allow. It rests on aligning each speaker's words with those of their counterpart.
 * `counterparts` gets the pairs of speakers, the reference's first. FALSE if a side has more than
 * MAX_SPEAKERS. */
gboolean weave_sides(EditAligner *aligner, const SpokenText sides[SIDES], PairMap *counterparts,
                     Steps *path);
