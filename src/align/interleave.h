/* Finds an order of overlapping speakers' words that fits a hypothesis with few errors. */
#pragma once

#include "align/scoring.h"
#include "align/streams.h"

typedef ARRAY_OF(guint32) WordOrder;

/* The search looks at most this many words to each side of the guide. */
enum { MAX_MARGIN = 128 };

typedef struct {
    SpokenText ref;
    Sequence hyp;
    const Steps *guide; /* an alignment of the reference as it stands; it may leave words out */
    WordJudge judge;
    guint beam;      /* the most orders to follow at a time, up to 256 */
    guint tolerance; /* the errors by which an order may fall behind the best */
} InterleaveInput;

/* Replaces `order` with all indexes of the reference. A word comes after those before it in its
 * turn, and after every earlier turn that has its speaker or does not overlap its own. Words move
 * only for fewer errors, more correct words or likelier pairs. The search follows a bounded number
 * of orders near the guide, so time grows only with the length and it may miss the best. */
void interleave_turns(const InterleaveInput *input, WordOrder *order);
