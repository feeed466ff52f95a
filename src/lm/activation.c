#include "lm/activation.h"

#include <math.h>
#include <string.h>

/* The softmax takes thousands of exponentials for each word; expf() would cost more than the
 * matrix products. Every 64-bit processor has vectors of this width. */
enum { LANES = 4 };
typedef float Floats __attribute__((vector_size(LANES * sizeof(float))));
typedef gint32 Integers __attribute__((vector_size(LANES * sizeof(gint32))));

/* Results stay far enough from zero that products of them are not subnormal, which is slow. */
#define EXPONENT_LIMIT 60.0F

static inline Floats pick(Integers where, Floats then, Floats otherwise)
{
    return (Floats)((where & (Integers)then) | (~where & (Integers)otherwise));
}

static inline Floats everywhere(float value)
{
    return (Floats){value, value, value, value};
}

/* e^x as 2^whole * 2^part, the latter by its Taylor series; right to six digits. */
static inline Floats exponential(Floats x)
{
    Floats power = x * (float)(1 / G_LN2);
    power = pick(power > -EXPONENT_LIMIT, power, everywhere(-EXPONENT_LIMIT));
    power = pick(power < EXPONENT_LIMIT, power, everywhere(EXPONENT_LIMIT));
    Integers biased = __builtin_convertvector(power + 127.5F, Integers);
    Floats part = (power - __builtin_convertvector(biased - 127, Floats)) * (float)G_LN2;
    Floats series = part * (1.0F / 720) + 1.0F / 120;
    series = (series * part + 1.0F / 24) * part + 1.0F / 6;
    series = ((series * part + 0.5F) * part + 1) * part + 1;
    return series * (Floats)(biased << 23);
}

/* Up to LANES values; the other lanes hold `filler`. */
static inline Floats load(const float *values, gsize count, float filler)
{
    Floats lanes = everywhere(filler);
    if (G_LIKELY(count >= LANES))
        memcpy(&lanes, values, sizeof lanes);
    else
        memcpy(&lanes, values, count * sizeof *values);
    return lanes;
}

static inline void store(float *values, gsize count, Floats lanes)
{
    if (G_LIKELY(count >= LANES))
        memcpy(values, &lanes, sizeof lanes);
    else
        memcpy(values, &lanes, count * sizeof *values);
}

void activation_sigmoid(float *values, gsize count)
{
    for (gsize i = 0; i < count; i += LANES)
        store(values + i, count - i, 1 / (1 + exponential(-load(values + i, count - i, 0))));
}

void activation_tanh(float *values, gsize count)
{
    for (gsize i = 0; i < count; i += LANES)
        store(values + i, count - i, 1 - 2 / (1 + exponential(2 * load(values + i, count - i, 0))));
}

float activation_softmax(float *values, gsize count, gsize target)
{
    Floats highs = everywhere(-INFINITY);
    for (gsize i = 0; i < count; i += LANES) {
        Floats lanes = load(values + i, count - i, -INFINITY);
        highs = pick(lanes > highs, lanes, highs);
    }
    float highest = MAX(MAX(highs[0], highs[1]), MAX(highs[2], highs[3]));
    float shortfall = highest - values[target];

    Floats sums = {0};
    for (gsize i = 0; i < count; i += LANES) {
        Floats lanes = exponential(load(values + i, count - i, -INFINITY) - highest);
        store(values + i, count - i, lanes);
        sums += lanes;
    }
    float sum = sums[0] + sums[1] + sums[2] + sums[3];
    float share = 1 / sum;
    for (gsize i = 0; i < count; i += LANES)
        store(values + i, count - i, load(values + i, count - i, 0) * share);
    return (float)(shortfall / G_LN2 + log2((double)sum));
}
