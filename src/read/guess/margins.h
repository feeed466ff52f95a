/* Tells titles, footers and a program's remarks from the talk that they surround. */
#pragma once

#include "read/reader.h"

enum { MOST_TITLE_LINES = 40 };

/* Whether a line is no talk wherever it stands: a comment, a rule, or a remark such as "Anna
 * joined the meeting". */
gboolean is_aside(Span line);
/* Whether it is little more than a date, as "May 4, 2026, 9:00AM" is. */
gboolean is_date_line(Span line);
/* Whether it is such as "1h 5m 3s". */
gboolean states_length(Span line);
/* Whether it is such as "Here is the transcript:". */
gboolean introduces_transcript(Span line);
/* Whether a last line is such as "Transcribed by …" or "End of recording". */
gboolean is_footer(Span line);

/* The lines that were left out of a file. */
typedef struct {
    guint count;
    guint line; /* of the first */
    Span first;
} LeftOut;

void left_out_add(LeftOut *left_out, Span text, guint line);
/* Removes those of the segments before `first`, and from `end` on, that are no talk. Notes them,
 * together with the lines that are already in `left_out`. */
void margins_trim(Reader *reader, gsize first, gsize end, LeftOut left_out);
/* Does so for plain text in which speakers were found. */
void margins_trim_dialogue(Reader *reader);
/* In other plain text, removes only what a language model or a service puts around its answer. */
void margins_trim_prose(Reader *reader);
