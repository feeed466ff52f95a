/* Puts a reference with overlapping turns into the order in which a hypothesis has its words. */
#pragma once

#include "align/interleave.h"
#include "score/matcher_lattice.h"

/* A zeroed one is ready. */
typedef struct {
    ARRAY_OF(WordId) words;
    ARRAY_OF(Origin) origins;
    WordOrder places; /* each word's index in the reference as it was */
} Reordering;

/* Replaces `reordering`, given the alignment of the reference in order. A group of alternatives
 * moves as a whole. FALSE if no word moves. */
gboolean reordering_find(Reordering *reordering, const MatchInput *input, const LatticeSide *ref,
                         const Forgiveness *forgiveness, const Pairs *in_order);
void reordering_clear(Reordering *reordering);
