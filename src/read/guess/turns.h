/* Tells the "Name:" before a typed turn from ordinary text with a colon in it. */
#pragma once

#include "read/reader.h"

/* Whether a line begins with what could be a "Name:". */
gboolean may_open_turn(Span line);
/* The same, also for a name in small letters or a script without capitals. */
gboolean has_turn_prefix(Span line);
/* Where the segments are a dialogue with "Name:" before its turns, makes the names speakers. */
void reader_take_turn_prefixes(Reader *reader);
