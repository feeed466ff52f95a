/* The keys for the mark after a word and for its capital, on either side. */
#pragma once

#include "corpus/punctuation.h"
#include "query/key.h"

typedef struct {
    WordDress ref;
    WordDress hyp;
} PairDress;

/* A side without a word has neither mark nor initial. Initials are compared, so they are given only
 * where both sides have one. */
PairDress spot_dress(const Spot *spot, PunctuationReader *reader);

gboolean punctuation_key_open(Key *key, const Query *query, GError **error);
void punctuation_key_free(void *state);
guint32 ref_mark_code(Key *key, Spot *spot);
guint32 hyp_mark_code(Key *key, Spot *spot);
guint32 ref_capital_code(Key *key, Spot *spot);
guint32 hyp_capital_code(Key *key, Spot *spot);
