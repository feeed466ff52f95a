/* Lets a few hypothesis words stand for a stretch that the reference marks as unintelligible. */
#pragma once

#include "score/respelling/respeller_spellings.h"

enum { WORDS_FOR_UNINTELLIGIBLE = 5 };

/* The unintelligible stretches that belong to a reference word. */
typedef struct {
    guint8 before;
    guint8 after;
    guint8 standing; /* used while they are placed */
} WordGaps;

/* By reference word, and one more for a reference in which no word is paired. */
typedef ARRAY_OF(WordGaps) Gaps;

/* Gives each stretch to the nearest paired word, so that it stays with its own speaker where
 * speakers interleave. Leaves `gaps` empty if there are no stretches. */
void gaps_place(Gaps *gaps, const Wording *ref, const Pairs *pairs);
/* Adds the bridges over the window's stretches. */
void gaps_offer(const Gaps *gaps, const Window *window, Offers *offers);
