/* Divides one system's output among the reference's utterances. */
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
    GPtrArray *warnings;
    Leftovers missing;  /* utterances when pairing by id, else recordings or channels */
    Leftovers unpaired; /* the same, on the hypothesis's side */
} Pairing;

/* Chooses how to pair, and fills in the hypothesis's passages. */
gboolean pairing_run(Pairing *pairing, GError **error);

/* The rest serves the files that pair in one way each. */

void leftovers_add(Leftovers *leftovers, const char *name);
/* Adds a passage for those of the reference's segments in `range` that are scored. */
void pairing_add(Pairing *pairing, SegmentRange range, const Segment *hyp, guint32 hyp_count);
/* Adds a passage that says that the system has nothing for this segment of the reference. */
void pairing_add_missing(Pairing *pairing, guint32 segment);

/* These four pair a range of the reference's segments with one of the hypothesis's. */
void pair_by_id(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
void pair_by_line(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
void pair_by_time(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
void pair_whole(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);

/* Whether pair_by_line() has as many lines on either side. */
gboolean lines_agree(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
/* Whether the hypothesis keeps to the reference's own segments, as a second transcriber's does. */
gboolean segments_agree(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
/* Pairs such segments one to one. */
void pair_by_segment(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
/* Whether the reference has timed segments and the hypothesis timed words on the same channels. */
gboolean channels_agree(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
