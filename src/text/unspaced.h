/* Finds the words of Thai, Lao, Khmer and Burmese, which are written without spaces. */
#pragma once

#include "text/letters.h"

#include <unicode/ubrk.h>

/* Whether UTF-8 text has a letter of these scripts. */
gboolean unspaced_occurs_in(const char *text, gsize length);

/* Divides each run of such letters into words by ICU's dictionaries: a word becomes a KIND_SYLLABLE
 * and some KIND_ACCENTs. Spaces inside a run are dropped first, since writers put them between
 * phrases and recognisers anywhere. `*breaker` is opened on first use; the caller closes it. */
void unspaced_divide(Letters *letters, UBreakIterator **breaker);
