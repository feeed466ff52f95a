/* Confidence intervals for a rate whose observations come in independent units. */
#pragma once

#include <glib.h>

/* Fewer units give no interval. */
enum { BOOTSTRAP_MIN_UNITS = 5 };

typedef struct {
    double events;
    double trials;
} RateSample;

typedef struct {
    double low;
    double high;
} Interval;

/* The 95% interval of all events over all trials, from the standard error of a seeded bootstrap of
 * the units, with Student's t on the log scale. Both ends are NAN where the units are too few, too
 * unequal in size or too alike in rate to show the spread. */
Interval bootstrap_rate(const RateSample *units, gsize count);
