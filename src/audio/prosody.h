/* How a word was said. */
#pragma once

#include "audio/pitch.h"

typedef enum {
    PROSODY_START, /* seconds */
    PROSODY_END,
    PROSODY_DURATION,
    PROSODY_PEAK_LEVEL, /* decibels */
    PROSODY_MEAN_LEVEL,
    PROSODY_PEAK_PITCH, /* semitones */
    PROSODY_MEAN_PITCH,
    PROSODY_RISE_FALL, /* the first half of the voiced part less the second */
    PROSODY_COUNT,
} ProsodyMeasure;

/* NAN where unknown. */
typedef struct {
    double of[PROSODY_COUNT];
} Prosody;

/* Either time may be NAN; all else is. */
Prosody prosody_of_times(double start, double end);
/* NAN for what is not a positive number. */
double semitones(double hertz);
/* The mean of the first half of the pitches less that of the second; NAN for fewer than two. */
double pitch_rise_fall(const double *pitches, gsize count);

/* Adds level and pitch to the words that have times, from a sound that begins at `start`. */
void prosody_measure(Prosody *words, gsize count, Sound sound, double start);
