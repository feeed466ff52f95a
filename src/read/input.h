/* A path on its way to becoming transcripts. */
#pragma once

#include "read/file.h"

/* Reads a file or folder; but a file that fits no format except plain text is only loaded, since
 * the other side may yet show that its first words are ids. */
gboolean input_start(Input *input, GError **error);
/* Makes a waiting file Kaldi text if its first words are the ids of `other`; and both, if
 * `other` waits too and has the same first words in another order. */
void input_consult(Input *input, Input *other);
gboolean input_finish(Input *input, GError **error);
