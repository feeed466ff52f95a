/* Aligns two short chains of words between which some stretches may be crossed at no cost. */
#pragma once

#include "align/scoring.h"

/* Its reference words count as correct. Either count may be 0. */
typedef struct {
    guint32 ref_first, ref_count, hyp_first, hyp_count;
} Bridge;

/* A bridge that was taken, and the steps that cross it. */
typedef struct {
    guint32 bridge;
    guint32 first;
    guint32 count;
} Crossing;

typedef ARRAY_OF(Crossing) Crossings;

typedef struct {
    Cost cost;
    guint32 from;   /* the cell before */
    guint32 bridge; /* the one that leads here, if any */
} BridgeCell;

/* Set `judge` and leave the rest zeroed. Then fill in `ref` and `hyp`, without alternatives, for
 * each problem. */
typedef struct {
    WordJudge judge;
    Lattice ref;
    Lattice hyp;

    ARRAY_OF(BridgeCell) cells;
    ARRAY_OF(guint32) arrivals; /* by row and column, the first of the bridges that end there */
    ARRAY_OF(guint32) next_arrivals; /* by bridge */
} BridgeAligner;

/* Replaces `path` and `crossings`. At most one bridge without reference words is taken at one
 * place in the reference. Ties go as in trellis_solve(), and against a bridge. */
void bridges_align(BridgeAligner *aligner, const Scoring *scoring, const Bridge *bridges,
                   gsize bridge_count, Steps *path, Crossings *crossings);
void bridge_aligner_clear(BridgeAligner *aligner);
