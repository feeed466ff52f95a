/* Tells ids at the start of lines from the first words of sentences. */
#pragma once

#include "read/guess/witness.h"

typedef enum {
    IDS_UNLIKELY,
    IDS_LIKELY, /* they count up or follow a pattern, as words might */
    IDS_SURE,
} IdLikelihood;

/* Judges the first words of `text` by themselves. */
IdLikelihood first_words_as_ids(Span text);
/* Whether any mixes letters and digits, so that a plain word among them is a mistake. */
gboolean first_words_are_coded(Span text);
/* Whether no sentence begins with `word`, such as "utt1", "a_b" or "4320211-0007". */
gboolean is_surely_id(Span word);

static inline gboolean is_year(double number)
{
    return number >= 1500 && number <= 2100;
}

/* Whether most lines begin with an id of the other side. */
gboolean first_words_are_known_ids(Span text, Witness *witness);
/* Whether the other side has words where the first words are. */
gboolean first_words_are_spoken(Span text, Witness *witness);
/* Whether plain text on the other side has the same first words, each once but in another order,
 * and the lines are more alike when paired by those than when paired by place. */
gboolean first_words_are_shuffled(Span text, const Witness *witness);
