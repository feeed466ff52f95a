/* Ranges of numbers, as filters take them and as bins are named. */
#pragma once

#include <glib.h>

typedef struct {
    double low; /* infinite where the end is open */
    double high;
} Range;

/* Reads LOW..HIGH, where either end may be left out. A range of whole numbers may also be one. */
gboolean range_parse(const char *text, gboolean whole, Range *range);
char *range_format(Range range);

/* A range of whole numbers includes its upper end, and any other leaves it out. */
static inline gboolean range_holds(Range range, gboolean whole, double number)
{
    return number >= range.low && (number < range.high || (whole && number == range.high));
}
