/* Times as people and programs write them among words. */
#pragma once

#include "read/span.h"

#include <math.h>

/* No more bytes of punctuation than this stand around a field. */
enum { LONGEST_GAP = 120 };

/* From the least telling to the most. */
typedef enum {
    SPELLED_WHOLE,   /* 12 */
    SPELLED_DECIMAL, /* 12.5 */
    SPELLED_CLOCK,   /* 10:30, which may be a time of day in a sentence */
    SPELLED_STAMP,   /* 0:10:30, 10:30.5, 12.5s or 1m30s, which nobody says */
} TimeSpelling;

typedef struct {
    Span text;
    double seconds; /* NAN for one that is broken, such as 0:0:-1 */
    TimeSpelling spelling;
} Stamp;

/* Whether a time begins at `at`, a place in `text`, and is no part of a longer word. */
gboolean stamp_at(Span text, const char *at, Stamp *stamp);
/* Finds the first time in `text` from `from` on. */
gboolean stamp_find(Span text, const char *from, Stamp *stamp);
/* Whether `text` begins with a time, after any brackets, arrows and such words as "start=". */
gboolean stamp_opens(Span text, Stamp *stamp);
/* Whether it ends with one, before any brackets. */
gboolean stamp_closes(Span text, Stamp *stamp);
/* Whether a time is all that it holds, apart from those. */
gboolean stamp_fills(Span text, Stamp *stamp);

/* Whether it is a time of day as agendas have them, such as 9:30. */
static inline gboolean stamp_is_round(Stamp stamp)
{
    return stamp.spelling == SPELLED_CLOCK && stamp.seconds >= 60 && fmod(stamp.seconds, 5) == 0;
}

/* Whether a word is a date in digits, such as 2026-05-04 or 4/5/26. */
gboolean is_date(Span word);

/* The bracket, "#" or "*" that stands just before a time in `text`; or 0. */
char stamp_bracket(Span text, Stamp stamp);
/* Finds a time that cannot be speech, such as [00:01:05] or #00:01:05-3#, with its brackets. */
gboolean stamp_find_mark(Span text, Span *mark);
/* `text` without a word such as "start=" at its end. */
Span stamp_without_key(Span text);
