/* What the cutting of running speech knows about sentences. */
#pragma once

#include "read/span.h"

/* Whether the full stop that ends `word` belongs to it, and so ends no sentence. */
gboolean word_is_abbreviation(Span word);
