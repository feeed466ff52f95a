/* Aligns two sequences in which words may pair only if they overlap in time, as tcpWER does
 * (von Neumann and others, "MeetEval: A Toolkit for Computation of Word Error Rates for Meeting
 * Transcription Systems", 2023). */
#pragma once

#include "align/path.h"

/* Seconds. Spans that only touch do not overlap. */
typedef struct {
    double start;
    double end;
} WordInterval;

/* The spans need not be in order, but the work is least where they are. */
typedef struct {
    Sequence words;
    const WordInterval *spans;
} TimedSequence;

/* Memory that is reused from pair to pair. A zeroed one is ready. */
typedef struct {
    Region region;
    ARRAY_OF(double) earliest;
    ARRAY_OF(guint32) savings; /* of the current row, by column */
    ARRAY_OF(guint8) moves;
} TimedAligner;

/* The pairs of words that the other two functions would visit, and timed_align() keep a byte for.
 */
guint64 timed_count_cells(TimedAligner *aligner, TimedSequence ref, TimedSequence hyp);
/* The errors that the best alignment saves over pairing no word. */
guint32 timed_savings(TimedAligner *aligner, TimedSequence ref, TimedSequence hyp);
/* Replaces `path` with that alignment. */
void timed_align(TimedAligner *aligner, TimedSequence ref, TimedSequence hyp, Steps *path);
void timed_aligner_clear(TimedAligner *aligner);
