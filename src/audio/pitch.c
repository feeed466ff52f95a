#include "audio/pitch.h"

#include <math.h>

enum {
    LOWEST_PITCH = 75,
    HIGHEST_PITCH = 600,
    LEAST_RATE = 8000, /* the sound is thinned out to between this and twice this */
    PERIODS_PER_WINDOW = 3,
    LAG_BLOCK = 8, /* lags that are summed side by side */
    CANDIDATES = 8,
    MOST_WIDTH = 2 * LEAST_RATE * PERIODS_PER_WINDOW / LOWEST_PITCH,
    MOST_LAGS = 2 * LEAST_RATE / LOWEST_PITCH + 2 * LAG_BLOCK,
};

/* The method's usual settings. */
#define VOICING_THRESHOLD 0.45
#define SILENCE_THRESHOLD 0.03
#define OCTAVE_COST 0.01
#define OCTAVE_JUMP_COST 0.35
#define VOICING_CHANGE_COST 0.14

typedef struct {
    float octaves; /* above LOWEST_PITCH */
    float strength;
    guint8 previous; /* on the best path to here */
} PitchCandidate;

/* The first candidate is that the frame is unvoiced. */
typedef struct {
    PitchCandidate candidates[CANDIDATES];
    int count;
} Frame;

typedef struct {
    const float *samples;
    gint64 count;
    double rate;
    float peak;
    int width;
    int lags;
    float window[MOST_WIDTH + MOST_LAGS];
    float window_correlation[MOST_LAGS];
} Analysis;

static double hann(double share)
{
    return 0.5 - 0.5 * cos(2 * G_PI * share);
}

/* Low-pass filters the sound and keeps every `step`th sample. */
static float *thin_out(Sound sound, int step, gint64 count)
{
    int reach = step > 1 ? 6 * step : 0;
    g_autofree float *taps = g_new(float, 2 * reach + 1);
    for (int k = -reach; k <= reach; k++) {
        double angle = 0.8 * G_PI * k / step;
        taps[k + reach] = (float)((k ? sin(angle) / angle : 1) * hann(0.5 + 0.5 * k / (reach + 1)));
    }
    float *thin = g_new0(float, count + 1);
    for (gint64 i = 0; i < count; i++) {
        gint64 centre = i * step;
        gint64 end = MIN(centre + reach + 1, (gint64)sound.count);
        float sum = 0;
        for (gint64 k = MAX(centre - reach, 0); k < end; k++)
            sum += sound.samples[k] * taps[k - centre + reach];
        thin[i] = sum;
    }
    return thin;
}

/* `signal` must be followed by as many zeros as there are lags. */
static void autocorrelate(const Analysis *analysis, const float *signal, float *correlation)
{
    for (int lag = 0; lag < analysis->lags; lag += LAG_BLOCK) {
        float sums[LAG_BLOCK] = {0};
        for (int i = 0; i < analysis->width - lag; i++)
            for (int k = 0; k < LAG_BLOCK; k++)
                sums[k] += signal[i] * signal[i + lag + k];
        for (int k = 0; k < LAG_BLOCK; k++)
            correlation[lag + k] = sums[k];
    }
}

static float mean_between(const Analysis *analysis, gint64 first, gint64 end)
{
    double sum = 0;
    first = MAX(first, 0);
    end = MIN(end, analysis->count);
    for (gint64 i = first; i < end; i++)
        sum += analysis->samples[i];
    return end > first ? (float)(sum / (double)(end - first)) : 0;
}

static void prepare(Analysis *analysis)
{
    float mean = mean_between(analysis, 0, analysis->count);
    for (gint64 i = 0; i < analysis->count; i++)
        analysis->peak = fmaxf(analysis->peak, fabsf(analysis->samples[i] - mean));
    analysis->width = (int)(analysis->rate * PERIODS_PER_WINDOW / LOWEST_PITCH);
    analysis->lags = (int)(analysis->rate / LOWEST_PITCH) + 3;
    for (int i = 0; i < analysis->width; i++)
        analysis->window[i] = (float)hann((i + 0.5) / analysis->width);
    autocorrelate(analysis, analysis->window, analysis->window_correlation);
}

/* Gives the peak in the middle of the window. */
static float cut_window(const Analysis *analysis, gint64 centre, float *signal)
{
    gint64 first = centre - analysis->width / 2;
    float mean = mean_between(analysis, first, first + analysis->width);
    float peak = 0;
    for (int i = (int)MAX(-first, 0); i < analysis->width && first + i < analysis->count; i++) {
        signal[i] = (analysis->samples[first + i] - mean) * analysis->window[i];
        if (ABS(i - analysis->width / 2) <= analysis->lags / 2)
            peak = fmaxf(peak, fabsf(signal[i]));
    }
    return peak;
}

/* Keeps the strongest. */
static void offer(Frame *frame, PitchCandidate candidate)
{
    if (frame->count < CANDIDATES) {
        frame->candidates[frame->count++] = candidate;
        return;
    }
    PitchCandidate *weakest = &frame->candidates[1];
    for (int i = 2; i < CANDIDATES; i++)
        if (frame->candidates[i].strength < weakest->strength)
            weakest = &frame->candidates[i];
    if (candidate.strength > weakest->strength)
        *weakest = candidate;
}

static void find_candidates(const Analysis *analysis, gint64 centre, Frame *frame)
{
    float signal[MOST_WIDTH + MOST_LAGS] = {0};
    float r[MOST_LAGS] = {0};
    float peak = cut_window(analysis, centre, signal);
    double loudness = peak > 0 ? peak / analysis->peak : 0;
    double quietness = 2 - loudness * (1 + VOICING_THRESHOLD) / SILENCE_THRESHOLD;
    offer(frame, (PitchCandidate){.strength = (float)(VOICING_THRESHOLD + MAX(quietness, 0))});
    autocorrelate(analysis, signal, r);
    float energy = r[0] / analysis->window_correlation[0];
    if (!(energy > 0))
        return;
    for (int lag = 0; lag < analysis->lags; lag++)
        r[lag] /= energy * analysis->window_correlation[lag];
    for (int lag = 2; lag + 1 < analysis->lags; lag++) {
        if (!(r[lag] > VOICING_THRESHOLD / 2 && r[lag] > r[lag - 1] && r[lag] >= r[lag + 1]))
            continue;
        double slope = 0.5 * (r[lag + 1] - r[lag - 1]);
        double shift = slope / (2.0 * r[lag] - r[lag - 1] - r[lag + 1]);
        double height = r[lag] + 0.5 * slope * shift;
        double hertz = analysis->rate / (lag + shift);
        double octaves = log2(hertz / LOWEST_PITCH);
        double strength = MIN(height, 1 / height) - OCTAVE_COST * log2(HIGHEST_PITCH / hertz);
        if (hertz >= LOWEST_PITCH && hertz <= HIGHEST_PITCH)
            offer(frame, (PitchCandidate){.octaves = (float)octaves, .strength = (float)strength});
    }
}

static double step_cost(const Frame *before, int from, const Frame *frame, int to)
{
    if (from == 0 || to == 0)
        return from == to ? 0 : VOICING_CHANGE_COST;
    return OCTAVE_JUMP_COST *
           fabsf(before->candidates[from].octaves - frame->candidates[to].octaves);
}

/* Links each candidate to the best path before it, and gives the last frame's best. */
static int link_paths(Frame *frames, gsize count)
{
    double totals[2][CANDIDATES] = {{0}};
    for (gsize i = 0; i < count; i++) {
        const double *before = totals[(i + 1) % 2];
        for (int to = 0; to < frames[i].count; to++) {
            double best = i ? -INFINITY : 0;
            for (int from = 0; i > 0 && from < frames[i - 1].count; from++) {
                double total = before[from] - step_cost(&frames[i - 1], from, &frames[i], to);
                if (total > best) {
                    best = total;
                    frames[i].candidates[to].previous = (guint8)from;
                }
            }
            totals[i % 2][to] = best + frames[i].candidates[to].strength;
        }
    }
    const double *last = totals[(count - 1) % 2];
    int best = 0;
    for (int i = 1; i < frames[count - 1].count; i++)
        best = last[i] > last[best] ? i : best;
    return best;
}

float *pitch_track(Sound sound)
{
    int step = MAX(sound.rate / LEAST_RATE, 1);
    gint64 thin_count = (gint64)sound.count / step;
    g_autofree float *thin = thin_out(sound, step, thin_count);
    Analysis analysis = {.samples = thin, .count = thin_count, .rate = (double)sound.rate / step};
    prepare(&analysis);

    gsize count = sound_frame_count(sound);
    g_autofree Frame *frames = g_new0(Frame, count);
    for (gsize i = 0; i < count; i++)
        find_candidates(&analysis, llround((double)i * FRAME_SECONDS * analysis.rate), &frames[i]);
    float *track = g_new(float, count);
    int chosen = link_paths(frames, count);
    for (gsize i = count; i-- > 0;) {
        const PitchCandidate *candidate = &frames[i].candidates[chosen];
        track[i] = chosen ? LOWEST_PITCH * exp2f(candidate->octaves) : 0;
        chosen = candidate->previous;
    }
    return track;
}
