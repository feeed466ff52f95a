/* Tracks the fundamental frequency of speech by autocorrelation, after Boersma's method. */
#pragma once

#include <glib.h>

#define FRAME_SECONDS 0.01

/* One channel, with full scale at 1. */
typedef struct {
    float *samples;
    gsize count;
    int rate;
} Sound;

/* Frame i is centred i * FRAME_SECONDS into the sound. */
static inline gsize sound_frame_count(Sound sound)
{
    return (gsize)((double)sound.count / sound.rate / FRAME_SECONDS) + 1;
}

/* Hertz from 75 to 600 for each frame, or 0 where it is unvoiced. The caller frees it. */
float *pitch_track(Sound sound);
