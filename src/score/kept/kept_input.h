/* Keeps what scoring again needs of a comparison, and makes the comparison anew from that.
 *
 * The stored text of utterances and results is most of it. A KeptInput adds what they do not show:
 * which utterances formed a passage, and the segments as they were read, with their speakers,
 * channels, flags and word times. A plain segment that is paired with one utterance needs none. */
#pragma once

#include "corpus/batch.h"
#include "read/comparison.h"

/* Gives a scored batch, which begins at the reference's utterance `first`, and its `systems` their
 * input. All of it lies in `memory`. */
void kept_input_pack(const Comparison *comparison, guint32 first, Batch *batch, System *systems,
                     Arena *memory);

/* The comparison that a corpus was scored from, with the passages that --missing skip left out. The
 * corpus has PART_TEXT and PART_INPUT, and must outlive the result. NULL if its input is malformed.
 */
Comparison *kept_input_unpack(const Dataset *dataset, const Corpus *corpus);
