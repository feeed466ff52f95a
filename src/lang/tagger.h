/* Finds the likeliest POS tags of a phrase. */
#pragma once

#include "lang/features.h"
#include "lang/tagger_model.h"

/* One thread's tagger, which remembers what it has worked out about each form of one Phrase. */
typedef struct Tagger Tagger;

/* Both arguments must outlive it. */
Tagger *tagger_new(const TaggerModel *model, TaggerPhrase *phrase);
void tagger_free(Tagger *tagger);

/* Tags the words that the phrase now holds, where they have no tag. */
void tagger_tag(Tagger *tagger);
/* Of a form that tagger_tag() has met. */
const Shape *tagger_shape(const Tagger *tagger, WordId form);
