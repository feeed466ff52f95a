/* What NIST's formats trn, STM and CTM have in common. */
#pragma once

#include "read/formats.h"

/* Gives the next line that is neither blank nor a ";;" comment. */
gboolean nist_next_line(Lines *lines, Span *line);

/* Whether a field is named as channels are, rather than a word of a sentence. */
gboolean nist_is_channel(Span field);

/* Appends the words to the draft without their ";tags", and with "\;" as ";". */
void nist_draft_text(Reader *reader, Span text);

/* As reader_name(), but names that differ only in case get the spelling that came first. */
const char *nist_name(Reader *reader, GHashTable *spellings, Span name);
GHashTable *nist_spellings_new(void);
