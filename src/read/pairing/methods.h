/* The ways to pair, each in a file of its own. */
#pragma once

#include "read/pairing/passages.h"

/* These four pair a range of the reference's segments with one of the hypothesis's. */
void pair_by_id(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
void pair_by_line(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
void pair_by_time(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
void pair_whole(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);

/* Whether pair_by_line() has as many lines on either side. */
gboolean lines_agree(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
/* The same, and whether they are cut in the same places. */
gboolean lines_correspond(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
/* Whether the hypothesis keeps to the reference's own segments, as a second transcriber's does. */
gboolean segments_agree(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
/* Pairs such segments one to one. */
void pair_by_segment(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
/* Whether the reference has timed segments and the hypothesis timed words on the same channels. */
gboolean channels_agree(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis);
