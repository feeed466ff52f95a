/* The passages of one system, while its output is being paired with the reference. */
#pragma once

#include "read/comparison.h"

/* Consecutive segments, as a rule those of a recording. */
typedef struct {
    guint32 first;
    guint32 count;
} SegmentRange;

/* What found no counterpart, for a warning. */
typedef struct {
    gsize count;
    const char *example;
} Leftovers;

typedef struct {
    const Transcript *reference; /* still with its ignored segments */
    const guint32 *numbers;      /* each segment's index once those are gone */
    const ComparisonOptions *options;
    Hypothesis *hypothesis;
    GHashTable *reference_ids; /* to its segments; shared by the systems, and filled on first use */
    Leftovers missing;         /* utterances when pairing by id, else recordings or channels */
    Leftovers unpaired;        /* the same, on the hypothesis's side */
} Pairing;

/* Whether the system answers only for the utterances that it has. */
static inline gboolean pairing_ignores_missing(const Pairing *pairing)
{
    return pairing->hypothesis->transcript->own_rows && pairing->options->missing != MISSING_SKIP;
}

void leftovers_add(Leftovers *leftovers, const char *name);
/* Adds a passage for those of the reference's segments in `range` that are scored. */
void pairing_add(Pairing *pairing, SegmentRange range, const Segment *hyp, guint32 hyp_count);
/* Adds a passage that says that the system has nothing for this segment of the reference. */
void pairing_add_missing(Pairing *pairing, guint32 segment);
/* Puts those from `first` on in order. */
void passages_sort(Passages *passages, gsize first);
