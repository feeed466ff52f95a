/* Learns from a whole file whether its square brackets mark overlapping speech. */
#pragma once

#include "text/rules.h"

/* One thread's memory of the files that it has looked through. */
typedef struct BracketHabits BracketHabits;

/* `rules` must outlive it. */
BracketHabits *bracket_habits_new(const TextRules *rules);
void bracket_habits_free(BracketHabits *habits);
/* Must be called before a transcript that it has seen is freed, unless it is not used again. */
void bracket_habits_forget(BracketHabits *habits);

/* Whether brackets that plainly hold speech, such as [yeah] and to[day, are common in the file of
 * `segment`. In a folder, the files of one recording count as one. */
gboolean bracket_habits_show_overlap(BracketHabits *habits, const Transcript *transcript,
                                     const Segment *segment);
