/* Makes written sentences more like speech, so that a tagger learns to expect it. */
#pragma once

#include "lang/train/treebank.h"
#include "lang/word_lists.h"

typedef struct Disfluency Disfluency;

/* Takes its fillers from `lists` and adds them to `vocabulary`. `random` must outlive it. */
Disfluency *disfluency_new(const WordLists *lists, Vocabulary *vocabulary, GRand *random);
void disfluency_free(Disfluency *disfluency);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Disfluency, disfluency_free)

/* A copy of the tokens, at times with fillers, repeats and fragments, which are tagged too. It is
 * valid until the next call; `*count` becomes its length. */
const Token *disfluency_insert(Disfluency *disfluency, const Token *tokens, gsize *count);
