/* The keys that pass the words that a pattern finds. */
#pragma once

#include "query/hits.h"
#include "query/key.h"

gboolean match_open(Key *key, const Query *query, GError **error);
void match_free(void *state);
/* The finder of a key that match_open() opened. */
HitFinder *match_finder(Key *key);

/* Whether a pattern finds the word that the pair counts under, its reference word, or its
 * hypothesis word. */
guint32 match_word(Key *key, Spot *spot);
guint32 match_ref_word(Key *key, Spot *spot);
guint32 match_hyp_word(Key *key, Spot *spot);

/* The same for any pair of the spot's result. */
gboolean match_any_word(Key *key, Spot *spot);
gboolean match_any_ref_word(Key *key, Spot *spot);
gboolean match_any_hyp_word(Key *key, Spot *spot);
