/* The tags that each word had in training. */
#pragma once

#include "lang/hash.h"
#include "lang/tags.h"

/* All zero for an unknown word. */
typedef struct {
    guint32 shares; /* 2 bits a lane: never, under a tenth, under half, or at least half the time */
    guint32 check : 24;
    guint32 likeliest : 5; /* Pos */
    guint32 frequency : 2; /* seen once, up to 3 times, up to 15 times, or more */
    guint32 certain : 1;   /* so often with one tag alone that context need not be asked */
} LexiconEntry;

/* A hash table with open addressing. Any bytes make a safe one. */
typedef struct {
    const LexiconEntry *slots;
    guint32 slot_count; /* not 0 */
} Lexicon;

typedef struct {
    guint32 by_lane[LANE_COUNT];
} TagCounts;

/* The lexicon of `words`, which `counts` follows. The caller frees its slots. */
Lexicon lexicon_build(const Vocabulary *words, const TagCounts *counts);

/* The entry of the word with this hash_text(). */
LexiconEntry lexicon_find(const Lexicon *lexicon, guint64 hash);

/* Returns `hash` and starts to fetch its slot, so that several look-ups wait for memory together.
 */
static inline guint64 lexicon_expect(const Lexicon *lexicon, guint64 hash)
{
    __builtin_prefetch(&lexicon->slots[hash_place(hash, lexicon->slot_count)]);
    return hash;
}

static inline guint lexicon_share(guint32 shares, guint lane)
{
    return shares >> 2 * lane & 3;
}
