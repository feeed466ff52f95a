/* Format 1 kept a system's words by utterance, so where speakers overlap their order is lost. */
#pragma once

#include "read/comparison.h"

/* Takes a passage with one segment for each utterance, and puts their words into spoken order:
 * exactly where they have times, and else by an estimate. */
void order_infer(Passage *passage, const Transcript *reference, Arena *memory);
