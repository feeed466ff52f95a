/* Forgives the errors of an alignment that are only two spellings of the same speech. */
#pragma once

#include "score/matcher.h"
#include "text/normalizer.h"

/* One thread's respeller. Its arguments must outlive it. */
typedef struct Respeller Respeller;

/* NULL if the rules forgive no spelling. */
Respeller *respeller_new(const TextRules *rules, Normalizer *normalizer, Matcher *matcher);
void respeller_free(Respeller *respeller);

/* Rewrites `pairs`, never adding an error, and marks every stretch where the two sides are equal
 * only through a Rule. */
void respeller_revise(Respeller *respeller, const Wording *ref, const Wording *hyp, Pairs *pairs);
