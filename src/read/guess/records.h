/* Finds the lines on which the utterances of a typed text begin or end. An utterance with all its
 * fields, on however many lines, is called a record. */
#pragma once

#include "base/array.h"
#include "read/guess/cuts.h"

/* Stands where unfold_turns() has begun a new line, and does not count as one. */
#define SOFT_BREAK '\r'

typedef struct {
    Span text; /* trimmed */
    guint number;
    gboolean after_blank;
} TypedLine;

/* Only lines that are not blank. */
typedef ARRAY_OF(TypedLine) TypedLines;

typedef struct {
    TypedLines items; /* each may span several lines, and has the number of its first */
    gsize first_line; /* the lines before this index, and from `end_line` on, are in no record */
    gsize end_line;
    gsize inner_blanks; /* blank lines inside records */
    gboolean timed;     /* they were found by their times */
    gboolean by_clock;  /* those have colons, or are otherwise unlike numbers */
} Records;

TypedLines typed_lines_list(Span text);
/* A copy with a SOFT_BREAK before each turn or time that begins inside a line, as language models
 * write them; NULL if there is none. */
GString *unfold_turns(Span text);

/* Whether a line is no more than times, a name and an id. */
gboolean holds_only_fields(Span line);

/* The ways to find records: by times, by labels, and by their number of lines. */
enum { RECORD_WAYS = 25 };

/* FALSE if the lines show no regularity of that kind. The caller frees `records->items`. */
gboolean records_find(const TypedLines *lines, int way, Records *records);
