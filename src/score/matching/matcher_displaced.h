/* Keeps interleaving from buying a cheaper error. A lost "okay" that may stand anywhere in another
 * speaker's turn would otherwise be paired with any word inserted there, and one substitution would
 * hide a deletion and an insertion. */
#pragma once

#include "align/edit.h"
#include "base/pair_map.h"
#include "score/matching/matcher.h"

/* Takes the displaced words out of the substitutions of `pairs`. A wrong word is displaced if it is
 * not where it would stand with its side in order, unless something shows that it belongs there:
 *
 * - correct words of its own turn stand on both sides of it;
 * - one does, and its partner is spelled much like it; or
 * - its speaker and its partner's are among `counterparts`. */
void release_displaced(const MatchInput *input, const PairMap *counterparts, EditAligner *aligner,
                       Pairs *pairs);
