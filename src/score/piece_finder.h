/* Divides each run of errors into pieces: the words that stand for the same stretch of speech. */
#pragma once

#include "corpus/dataset.h"
#include "score/matching/matcher_words.h"

/* One thread's finder. `facts` must outlive it. */
typedef struct PieceFinder PieceFinder;

PieceFinder *piece_finder_new(WordFacts *facts);
void piece_finder_free(PieceFinder *finder);

/* Sets the alignment's `joined`, in `memory`. `ref_times` may be NULL. */
void piece_finder_join(PieceFinder *finder, Alignment *alignment, Counts counts,
                       const WordTime *ref_times, Arena *memory);
