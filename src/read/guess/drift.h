/* Tells whether two texts with equally many lines break their lines in the same places. */
#pragma once

#include "base/array.h"
#include "read/span.h"

typedef struct {
    Span ours;
    Span theirs;
} LinePair;

/* Whether many words stand on one line in our text and on another in theirs. */
gboolean lines_drift(const LinePair *lines, gsize count);
