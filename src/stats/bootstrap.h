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

/* The 95% interval of all events over all trials, by a seeded, symmetric, studentised bootstrap of
 * the units. Both ends are NAN where the units are too few or too alike to show the spread. */
Interval bootstrap_rate(const RateSample *units, gsize count);
