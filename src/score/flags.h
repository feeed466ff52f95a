/* Recognises what went wrong with an utterance as a whole. */
#pragma once

#include "corpus/dataset.h"

/* The ResultFlags of output that is not missing. A loop shows only if it has an alignment. */
guint32 result_find_flags(const Result *result);
