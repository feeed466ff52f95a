/* Counts the frequent n-grams of two sides' passages. */
#pragma once

#include "analyses/counting/gram_counter.h"
#include "analyses/counting/sides.h"

enum { MAX_GRAM = 4 };

typedef struct GramWork GramWork;

/* Starts zeroed but for its settings. An n-gram is its first n − 1 words' id and its last word. */
typedef struct {
    guint longest;
    double min_count;
    guint32 wanted_tags; /* a bit for each Pos */
    guint32 word_count;  /* of the vocabulary */
    Task *task;

    ARRAY_OF(NumberPair) parts[MAX_GRAM]; /* by n − 1, then id */
    ARRAY_OF(Gram) grams[MAX_GRAM];       /* likewise */
    double totals[MAX_GRAM][2];           /* of all n-grams, per system of the side */
    GramWork *work;
} GramCounts;

/* Replaces the counts with those of these passages. Keeps the n-grams that reach `min_count`. */
void gram_counts_fill(GramCounts *counts, const SideUtterance *passages, gsize passage_count);
void gram_counts_clear(GramCounts *counts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GramCounts, gram_counts_clear)

/* Fills the words of `n` tokens. */
void gram_read_words(const GramCounts *counts, guint n, guint32 id, Token *tokens);
