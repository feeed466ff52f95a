/* The cheapest path through a region of the matrix of two lattices, at one byte for each cell. */
#pragma once

#include "align/scoring.h"

typedef ARRAY_OF(Cost) CostRow;

typedef struct {
    gsize moves;      /* where the row begins in the trellis's `moves` */
    guint32 last_use; /* the last row that follows from it */
    guint32 costs;    /* which of the trellis's `costs` it has until then */
} TrellisRow;

/* Set `judge` and leave the rest zeroed. Then fill in `ref`, `hyp` and `region` for each problem;
 * the region must hold a path from corner to corner. */
typedef struct {
    WordJudge judge;
    Lattice ref;
    Lattice hyp;
    Region region;

    ARRAY_OF(TrellisRow) rows;
    ARRAY_OF(guint8) moves;
    ARRAY_OF(CostRow) costs;
    ARRAY_OF(guint32) spare_costs;
    ARRAY_OF(guint32) run_ends; /* by column: where its run of plain words ends */
    Region narrowed;
} Trellis;

/* The most cells that a region should have. */
#define TRELLIS_CELLS (1 << 27)

/* Replaces `path` with the cheapest, without the nodes that have no word. Ties go as in sclite:
 * seen from the end, a pair before an insertion before a deletion, and the first alternative. */
void trellis_solve(Trellis *trellis, const Scoring *scoring, Steps *path);
/* After trellis_solve(), shrinks the region to little more than the paths that were cheapest. */
void trellis_narrow(Trellis *trellis);
/* Whether the region is too wide to weigh the plausibility of every pair in it. */
gboolean trellis_is_wide(const Trellis *trellis);
/* Improves `path`, which is the best by scoring_edit, by scoring_plausible. In a wide region it
 * looks only near that path. */
void trellis_refine(Trellis *trellis, Steps *path);
void trellis_clear(Trellis *trellis);
