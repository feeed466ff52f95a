/* What the other side of a comparison says on whether the first words of lines are ids. */
#pragma once

#include "read/span.h"
#include "read/transcript.h"

/* Whether most lines of `text` begin with an id of `other`. */
gboolean first_words_are_ids_of(Span text, const Transcript *other);
/* Whether no two of the first lines begin with the same word. */
gboolean first_words_differ(Span text);
/* Whether the texts have the same first words, each once but in another order, and their lines
 * are more alike when paired by those than when paired by place. */
gboolean first_words_are_shuffled(Span ours, Span theirs);
