/* Tells speech from what else annotators put on tiers. */
#pragma once

#include "read/formats/tiers.h"

/* Sets `speech`, by tier. Intervals must be in order of their start. */
void tiers_find_speech(const Tiers *tiers, gboolean *speech);
/* The tier whose labels say who speaks on `tier`, where that does not say so itself; or NULL. */
const Tier *tiers_find_names(const Tiers *tiers, const gboolean *speech, const Tier *tier);

/* Whether a tier's name says that it holds translations, gestures or the like. */
gboolean tier_name_is_not_speech(const char *name);
/* Whether each interval is a word rather than an utterance. */
gboolean tier_holds_words(const Tier *tier);
/* Whether `part` divides the speech on `whole` into words or smaller units. */
gboolean tier_subdivides(const Tier *part, const Tier *whole);
/* Who speaks on it; empty if its name only says what it holds. */
Span tier_speaker(const Tier *tier);
