/* Gives the words of text without markup or bracketed marks. Each run of bytes between spaces, a
 * chunk, is worked out once and then copied from a cache. */
#pragma once

#include "text/speller.h"

enum { MAX_WORD_BYTES = G_MAXUINT16 };

typedef struct ChunkCache ChunkCache;

/* The arguments must outlive it. */
ChunkCache *chunk_cache_new(const TextRules *rules, Vocabulary *vocabulary, Speller *speller);
void chunk_cache_free(ChunkCache *cache);

/* Appends the words in [start, end) of the wording's next text, and adds their FormTraits to
 * `traits`. Fails on a word longer than MAX_WORD_BYTES. */
gboolean chunk_cache_append(ChunkCache *cache, const char *text, gsize start, gsize end,
                            Wording *wording, guint *traits, GError **error);
