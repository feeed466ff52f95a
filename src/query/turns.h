/* The turns of a conversation. A turn is a speaker's consecutive utterances in a recording; where
 * the speaker is unknown, it is one utterance. Utterances without words neither belong to a turn
 * nor end one. */
#pragma once

#include "corpus/utterance_names.h"

/* The nearest utterance with words before `index` (a step of -1) or after it (1), within its
 * recording; or NO_UTTERANCE. */
guint32 utterance_beside(const Corpus *corpus, guint32 index, int step);
/* The same, if it is part of the same turn. */
guint32 utterance_in_turn(const Dataset *dataset, const Corpus *corpus, guint32 index, int step);
