/* Chooses how a file is read. */
#pragma once

#include "read/formats.h"

/* The format of a file, plain text being the last resort; NULL for one that we do not read. */
const Format *choose_format(Reader *reader, GError **error);
/* Whether the first words of what seemed plain text are ids after all. */
gboolean witness_shows_ids(Witness *witness, Span text, gboolean in_folder);
