/* The last check on a reading that was guessed. */
#pragma once

#include "read/transcript.h"

/* Whether a file's text has enough words to be more than an empty shell. */
gboolean text_has_content(Span text);

/* Fails if a file with content gave no words, or if its "speech" is largely times, columns or one
 * repeated code. Where a recording may well be silent, no words are only noted. */
gboolean check_reading(Transcript *transcript, Side side, gboolean has_content,
                       gboolean may_be_silent, GError **error);
