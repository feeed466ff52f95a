/* Compares the rates of two groups of independent units, such as speakers. */
#pragma once

#include "stats/bootstrap.h"

/* A unit's share in each group. Mostly it has trials in only one. */
typedef struct {
    RateSample in[2];
} GroupedSample;

typedef struct {
    double rates[2];
    Interval interval; /* of the second rate less the first; NAN with too few units */
    double p;          /* two-sided; NAN unless each group has two units */
} RateContrast;

RateContrast contrast_rates(const GroupedSample *units, gsize count);
