/* The system's speakers in one passage: their turns, and who said each word and when. */
#pragma once

#include "align/streams.h"
#include "corpus/dataset.h"
#include "read/comparison.h"
#include "score/cut.h"

/* A zeroed one is ready. */
typedef struct {
    gboolean are_named;            /* and so are recorded */
    ARRAY_OF(Turn) turns;          /* one for each segment */
    gboolean differ;               /* whether the turns have more than one speaker */
    ARRAY_OF(WordSpeaker) of_word; /* by place in the wording */
    guint32 words_before;          /* in earlier passages, from which `order` counts on */
} Voices;

/* Whether the system says who spoke, and the reference does too. Speakers that both sides take from
 * one column, or from the ids that they share, do not count. */
gboolean voices_are_named(const Comparison *comparison, const Hypothesis *hypothesis);

/* Begins the passages of a system. */
void voices_start(Voices *voices, gboolean are_named);
/* Takes in the next passage. Speakers become ids of `names`, like those of `ref_turns`. */
void voices_read(Voices *voices, const Written *hyp, Turns ref_turns, Vocabulary *names,
                 const Vocabulary *words);
/* The passage's turns that may interleave: none unless their speakers differ. */
Turns voices_turns(const Voices *voices);
/* The `speakers` of an utterance's Alignment, with nobody assigned yet; or NULL. */
const WordSpeaker *voices_of_share(const Voices *voices, UtteranceShare share, const Pairs *pairs,
                                   Arena *memory);
void voices_clear(Voices *voices);
