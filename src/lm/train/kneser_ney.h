/* Estimates an n-gram model by interpolated, modified Kneser-Ney smoothing. */
#pragma once

#include "lm/ngram.h"

typedef struct {
    guint order;
    /* The longest n-grams are kept only if seen this often. What they had goes to the back-off. */
    guint prune_below;
} KneserNeyOptions;

/* `text` holds at least one sentence, with its marks, in ids below `word_count`. */
Ngram *kneser_ney_estimate(const WordIds *text, guint32 word_count,
                           const KneserNeyOptions *options);
