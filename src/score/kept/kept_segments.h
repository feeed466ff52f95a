/* Packs segments compactly, by saying only how they differ from what is stored anyway. */
#pragma once

#include "base/bytes.h"
#include "read/transcript.h"

/* What the segments are expected to be. Packing and unpacking must be given the same. */
typedef struct {
    Blob text; /* theirs, or much like it: trimmed, or with stretches in another order */
    const char *recording;
    const char *id;
    const char *speaker;
    double start;
    double end;
    float decode_time;
} ExpectedSegment;

/* Whether segment_as_expected() gives this segment back, so that nothing need be kept. */
gboolean segment_is_expected(const Segment *segment, const ExpectedSegment *expected);
Segment segment_as_expected(const ExpectedSegment *expected, Arena *memory);

/* Keeps all of each segment but its attributes and its line. */
void segments_pack(ByteWriter *out, const Segment *segments, guint32 count,
                   const ExpectedSegment *expected);
/* Appends the segments to the transcript's, and fails `in` if they are malformed. They point into
 * the bytes of `in`, into `expected` and into the transcript's memory. */
void segments_unpack(ByteReader *in, const ExpectedSegment *expected, Transcript *transcript);
