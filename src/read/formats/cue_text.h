/* The text of a subtitle cue, with its tags and character references. */
#pragma once

#include "read/reader.h"

/* Adds the lines as a segment like `model`, or as several where the speaker changes. */
void cue_add_text(Reader *reader, Segment model, const Span *lines, guint count);
/* The same for lines that have no tags or references, with line ends between them. */
void cue_add_plain_text(Reader *reader, Segment model, Span lines);

/* Whether two lines read the same without their tags. */
gboolean cue_lines_equal(Span a, Span b);
