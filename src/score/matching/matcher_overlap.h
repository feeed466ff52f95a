/* Puts the sides of a passage with overlapping turns into orders in which they agree better. */
#pragma once

#include "align/edit.h"
#include "align/interleave.h"
#include "base/pair_map.h"
#include "score/matching/matcher_lattice.h"

/* One side in a new order. A group of alternatives moves as a whole. A zeroed one is ready. */
typedef struct {
    ARRAY_OF(WordId) words;
    ARRAY_OF(Origin) origins;
    WordOrder places; /* each word's index in the side as it was */
} Reordering;

typedef struct {
    const LatticeSide *sides; /* by ON_REF and ON_HYP */
    const Turns *turns;       /* likewise; a side without any stays in order */
    const Forgiveness *forgiveness;
    const Pairs *in_order; /* the alignment of the sides as they stand */
} OverlapInput;

/* Fits the reference to the hypothesis as it stands. FALSE if no word moves. */
gboolean reorder_reference(const OverlapInput *input, Reordering orders[SIDES]);
/* Fits both sides to each other, and adds the speakers that correspond to `counterparts`, the
 * reference's first. FALSE if no word moves. */
gboolean reorder_both(const OverlapInput *input, EditAligner *aligner, PairMap *counterparts,
                      Reordering orders[SIDES]);
void reordering_clear(Reordering *reordering);
