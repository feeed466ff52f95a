/* Aligns two lattices of any length. */
#pragma once

#include "align/edit.h"

/* One way to read a lattice. */
typedef struct {
    ARRAY_OF(WordId) words;
    ARRAY_OF(guint32) indexes; /* of their nodes, as in a Step; then one past the last node */
} Reading;

/* Set `trellis.judge` and leave the rest zeroed. Then fill in `trellis.ref` and `trellis.hyp` for
 * each problem. */
typedef struct {
    Trellis trellis;
    Reading ref;
    Reading hyp;
} NetworkAligner;

/* Replaces `path` with the cheapest by scoring_nist or scoring_plausible; its steps hold the nodes'
 * places. The alignment that `guide` finds for the first alternatives bounds the search. FALSE if
 * the cells that could lie on the cheapest path are too many. */
gboolean network_align(NetworkAligner *aligner, EditAligner *guide, const Scoring *scoring,
                       Steps *path);
void network_aligner_clear(NetworkAligner *aligner);
