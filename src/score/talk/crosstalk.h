/* The stretches of time in which two or more speakers of the reference talk at once. */
#pragma once

#include "text/normalizer.h"

typedef struct Crosstalk Crosstalk;

/* `reference` is a comparison's. An utterance in which `rules` find no word overlaps nobody. NULL
 * if nobody overlaps. */
Crosstalk *crosstalk_find(const Transcript *reference, const TextRules *rules);
void crosstalk_free(Crosstalk *crosstalk);

/* Whether a moment within an utterance is in such a stretch. */
gboolean crosstalk_covers(const Crosstalk *crosstalk, guint32 utterance, double seconds);
