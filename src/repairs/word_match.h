/* Pairs up the words of two sayings of a sentence. */
#pragma once

#include "corpus/token.h"

typedef struct {
    guint32 first;
    guint32 second;
    gboolean same; /* or one stands in the other's place */
} WordMatch;

/* An array of WordMatch, in order, by the alignment with the fewest differences. */
GArray *match_words(const Token *first, guint32 first_count, const Token *second,
                    guint32 second_count);
