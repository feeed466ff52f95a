#include "audio/prosody.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_VOICED_FRAMES = 3 };

#define LEVEL_WINDOW_SECONDS 0.03
#define LEAST_POWER 1e-10
/* The peak pitch is this quantile, which one wrong frame does not move. */
#define PEAK_QUANTILE 0.9

Prosody prosody_of_times(double start, double end)
{
    Prosody word;
    for (int i = 0; i < PROSODY_COUNT; i++)
        word.of[i] = NAN;
    word.of[PROSODY_START] = start;
    word.of[PROSODY_END] = end;
    word.of[PROSODY_DURATION] = end >= start ? end - start : NAN;
    return word;
}

double semitones(double hertz)
{
    return hertz > 0 ? 12 * log2(hertz) : NAN;
}

static double mean_of(const double *values, gsize count)
{
    double sum = 0;
    for (gsize i = 0; i < count; i++)
        sum += values[i];
    return count ? sum / (double)count : NAN;
}

double pitch_rise_fall(const double *pitches, gsize count)
{
    gsize half = count / 2;
    return mean_of(pitches, half) - mean_of(pitches + count - half, half);
}

/* The variance around a frame, so that a constant offset does not count as sound. */
static double frame_power(Sound sound, gsize frame)
{
    double centre = (double)frame * FRAME_SECONDS;
    gsize first = (gsize)MAX((centre - LEVEL_WINDOW_SECONDS / 2) * sound.rate, 0);
    gsize end = MIN((gsize)((centre + LEVEL_WINDOW_SECONDS / 2) * sound.rate), sound.count);
    double sum = 0;
    double squares = 0;
    for (gsize i = first; i < end; i++) {
        sum += sound.samples[i];
        squares += (double)sound.samples[i] * sound.samples[i];
    }
    double count = end > first ? (double)(end - first) : 1;
    return MAX(squares / count - (sum / count) * (sum / count), LEAST_POWER);
}

static void measure_level(Prosody *word, const double *powers, gsize count)
{
    double peak = 0;
    for (gsize i = 0; i < count; i++)
        peak = MAX(peak, powers[i]);
    word->of[PROSODY_PEAK_LEVEL] = 10 * log10(peak);
    word->of[PROSODY_MEAN_LEVEL] = 10 * log10(mean_of(powers, count));
}

static int compare_pitches(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure_pitch(Prosody *word, const float *track, gsize count)
{
    g_autofree double *voiced = g_new(double, count);
    gsize used = 0;
    for (gsize i = 0; i < count; i++)
        if (track[i] > 0)
            voiced[used++] = semitones(track[i]);
    if (used < LEAST_VOICED_FRAMES)
        return;
    word->of[PROSODY_MEAN_PITCH] = mean_of(voiced, used);
    word->of[PROSODY_RISE_FALL] = pitch_rise_fall(voiced, used);
    qsort(voiced, used, sizeof *voiced, compare_pitches);
    word->of[PROSODY_PEAK_PITCH] = voiced[lround(PEAK_QUANTILE * (double)(used - 1))];
}

void prosody_measure(Prosody *words, gsize count, Sound sound, double start)
{
    gsize frames = sound_frame_count(sound);
    g_autofree float *track = pitch_track(sound);
    g_autofree double *powers = g_new(double, frames);
    for (gsize i = 0; i < frames; i++)
        powers[i] = frame_power(sound, i);
    for (Prosody *word = words; word < words + count; word++) {
        double first = round((word->of[PROSODY_START] - start) / FRAME_SECONDS);
        double end = round((word->of[PROSODY_END] - start) / FRAME_SECONDS);
        if (!(first >= 0 && first < (double)frames && end > first))
            continue;
        gsize length = (gsize)(MIN(end, (double)frames) - first);
        measure_level(word, powers + (gsize)first, length);
        measure_pitch(word, track + (gsize)first, length);
    }
}
