/* Times that cannot be right. One of them never refuses a file: the words are kept, the time is
 * not trusted, and one warning counts such places. */
#pragma once

#include "read/span.h"
#include "read/transcript.h"

#include <math.h>

/* What a reader stores for a time that is stated but unreadable. It need not check that a start
 * precedes its end. NAN remains the time that is not stated. */
#define ODD_TIME (-INFINITY)

/* The `value` that was read from a field, or ODD_TIME if the field holds something else. */
static inline double stated_time(Span field, double value)
{
    return isnan(value) && field.length ? ODD_TIME : value;
}

static inline gboolean times_are_odd(double start, double end)
{
    return start == ODD_TIME || end == ODD_TIME || end < start;
}

/* For fields between spaces, where a word must not be taken for a time that was left out: whether
 * the field is a time or a failed attempt at one, such as "1..5", "-" or "nan". */
gboolean may_be_time(Span field);

/* Teams pads no part of a time, so that its 0:0:3.90 is 3.090 seconds. Whether the lines of `text`
 * that hold "-->" are written so. */
gboolean clocks_are_unpadded(Span text);
double unpadded_clock_seconds(Span clock);

/* Counts a place. `line` is 0 if it is not known. */
void odd_times_count(Transcript *transcript, guint line);
/* Counts the segments of one file that have odd times. Each gets a start that keeps its place
 * between its neighbours, and no end. */
void odd_times_settle(Transcript *transcript);
/* Adds the count of a folder's file to the folder's. */
void odd_times_absorb(Transcript *whole, const Transcript *part);
/* Gives the transcript its one note on them, if there were any. */
void odd_times_report(Transcript *transcript);
