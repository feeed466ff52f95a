/* Finds a phrase that stands several times in a row, as when a recogniser gets stuck. */
#pragma once

#include "base/vocabulary.h"

enum { LOOP_LONGEST_PHRASE = 12, LOOP_FEWEST_SAYINGS = 4 };

/* The words of a loop after the first saying of its phrase. */
typedef struct {
    gsize phrase_length;
    gsize first;
    gsize count;
} Loop;

/* Moves `loop`, which starts zeroed, to the next loop: by the length of its phrase, then from left
 * to right. A loop of a short phrase is also found as a loop of that phrase's multiples. */
gboolean loop_find_next(const WordId *words, gsize count, Loop *loop);
