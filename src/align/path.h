/* Paths through the matrix of two sequences, and regions of that matrix. Row r and column c stand
 * for the first r reference words and the first c hypothesis words. */
#pragma once

#include "base/array.h"
#include "base/vocabulary.h"

typedef struct {
    const WordId *words;
    guint32 count;
} Sequence;

#define STEP_GAP G_MAXUINT32

/* Indexes into both sequences; one of them may be STEP_GAP. */
typedef struct {
    guint32 ref;
    guint32 hyp;
} Step;

typedef ARRAY_OF(Step) Steps;

/* The columns that a region has in one row, both ends included. */
typedef struct {
    guint32 first;
    guint32 last;
} RowSpan;

/* A span for each row, from row 0. */
typedef ARRAY_OF(RowSpan) Region;

static inline guint32 span_width(RowSpan span)
{
    return span.first <= span.last ? span.last - span.first + 1 : 0;
}

/* Turns round the steps from index `first` on. */
void steps_reverse(Steps *steps, gsize first);

guint64 region_area(const Region *region);
/* Makes `region` the whole matrix. */
void region_set_full(Region *region, guint32 ref_count, guint32 hyp_count);
/* Drops the cells more than `margin` columns from `path`, which may leave out indexes. */
void region_clip(Region *region, const Steps *path, guint32 margin);
