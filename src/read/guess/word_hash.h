/* A rough and quick way to compare words before they are normalised. */
#pragma once

#include "read/span.h"

/* A hash of a word's letters and digits, in lower case. */
typedef guint32 WordHash;
enum { NO_HASH = 0 };

/* Removes the next word from `text`; NO_HASH at its end. */
WordHash take_hash(Span *text);
WordHash last_hash(Span text);
