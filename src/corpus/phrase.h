/* Parts of an alignment. */
#pragma once

#include "corpus/dataset.h"

/* Some words in a row. */
typedef struct {
    const Token *tokens;
    guint32 count;
} Phrase;

/* A pair, and the words before it on each side. */
typedef struct {
    guint32 pair;
    guint32 ref_index;
    guint32 hyp_index;
} PairIndex;
