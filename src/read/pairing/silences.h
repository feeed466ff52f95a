/* The times in which a system's words are dropped: those that the reference marks to be ignored,
 * less those in which it has speech that is scored. */
#pragma once

#include "read/transcript.h"

/* Seconds, in single precision as sclite keeps them. The end is left out. */
typedef struct {
    float start;
    float end;
} Silence;

/* Disjoint and in order. */
typedef ARRAY_OF(Silence) Silences;

/* Replaces `silences` with those of the `segments` at `members`, which are in order of start. */
void silences_set(Silences *silences, const Segment *segments, const guint32 *members, gsize count);
/* The silence that holds the moment, or NULL. */
const Silence *silences_find(const Silences *silences, double moment);
