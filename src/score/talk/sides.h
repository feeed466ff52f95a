/* Finds the other sides of a call whose speakers each have a recording, as "call7-A" and "call7-B"
 * do. Their lines are put in order by their times, or else by their ids. */
#pragma once

#include "read/guess/id_parts.h"

enum { MOST_SIDES = 4 };

/* Recordings that follow each other in a transcript, and hold one speaker each. */
typedef struct {
    const Recording *first;
    guint count;
} CallSides;

/* The sides of the call that `recording` belongs to. There are none if its name ends in no
 * speaker or it has several, and it is the only one if no other is found. */
CallSides call_sides_of(const Transcript *reference, const Recording *recording);

gboolean recording_changes_speaker(const Transcript *reference, const Recording *recording);

/* Where a line of `recording` stands, by its times or else by its id. */
IdPlace line_place(const Recording *recording, const Segment *line);

/* The index after the last line of `side` that begins before `place` does. A side that has a line
 * with the same number counts for itself, so none of its lines is known to be earlier. */
guint32 side_lines_before(const Transcript *reference, const Recording *side, IdPlace place);
