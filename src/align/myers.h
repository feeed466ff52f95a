/* The edit distances in a strip of up to 256 rows, by the bit-parallel method of Myers and Hyyrö.
 * Four 64-bit lanes hold a column, each lane running one column behind the lane above it. */
#pragma once

#include "align/path.h"

enum { LANE_ROWS = 64, STRIP_LANES = 4, STRIP_ROWS = LANE_ROWS * STRIP_LANES };

typedef guint64 Lanes __attribute__((vector_size(STRIP_LANES * 8), aligned(8)));

/* For each cell, which steps into it lie on a cheapest path to it. */
typedef struct {
    Lanes pair;
    Lanes deletion;
    Lanes insertion;
} StripMoves;

/* A zeroed one is ready for myers_reserve(). */
typedef struct {
    ARRAY_OF(guint16) slots;    /* by word id: its index in `rows`, 0 between sweeps */
    Lanes rows[STRIP_ROWS + 1]; /* the rows that hold a word; none in the first */
    ARRAY_OF(StripMoves) moves;
} MyersStrip;

/* Allows word ids below `id_count`. */
void myers_reserve(MyersStrip *strip, guint32 id_count);
void myers_clear(MyersStrip *strip);

/* Replaces the hyp.count + 1 `distances` above a full strip with those in its last row. */
void myers_advance(MyersStrip *strip, Sequence ref, Sequence hyp, guint32 *distances);
/* Replaces the last of the `distances` above a strip of any height with the one in its last row,
 * and spoils the others. Neither sequence is empty. */
void myers_finish(MyersStrip *strip, Sequence ref, Sequence hyp, guint32 *distances);
/* Fills `moves` from the distances above the strip, which it spoils. */
void myers_record(MyersStrip *strip, Sequence ref, Sequence hyp, guint32 *distances);
