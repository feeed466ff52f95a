/* Turns the main line of a CHAT utterance into the words that were said. */
#pragma once

#include "read/reader.h"

/* Adds the utterance as a segment like `model`, with the times of its bullets. A word that another
 * speaker put in becomes a segment of its own. */
void chat_add_utterance(Reader *reader, Span line, Segment model);
