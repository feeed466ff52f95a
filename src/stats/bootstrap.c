#include "stats/bootstrap.h"

#include <math.h>

/* Neighbouring units are joined into at most MAX_BLOCKS, which are independent if the units are. */
enum { RESAMPLES = 1000, MAX_BLOCKS = 128 };

/* The root mean square distance of resampled rates from the observed one. */
static double resampled_error(const RateSample *blocks, guint count, double rate)
{
    guint64 state = 1;
    double squares = 0;
    guint usable = 0;
    for (guint resample = 0; resample < RESAMPLES; resample++) {
        RateSample sum = {0};
        for (guint i = 0; i < count; i++) {
            const RateSample *block = &blocks[random_below(&state, count)];
            sum.events += block->events;
            sum.trials += block->trials;
        }
        if (sum.trials > 0) {
            squares += (sum.events / sum.trials - rate) * (sum.events / sum.trials - rate);
            usable++;
        }
    }
    return sqrt(squares / usable);
}

/* By Fisher's expansion about the percentile of the normal. */
double student_quantile(double freedom)
{
    return 1.959964 +
           (2.372271 + (2.822499 + (2.555850 + 1.589534 / freedom) / freedom) / freedom) / freedom;
}

/* The chance that Student's t lies further from 0 than `t`. With t = √freedom · tan θ its density
 * becomes a power of cos θ, which Simpson's rule integrates. */
static double student_p(double t, double freedom)
{
    enum { STEPS = 256 };
    const double starts[] = {0, atan(fabs(t) / sqrt(freedom))};
    double areas[2] = {0};
    for (guint part = 0; part < 2; part++) {
        double step = (G_PI_2 - starts[part]) / STEPS;
        for (guint i = 0; i < STEPS; i++)
            areas[part] +=
                step * (i ? 2 + 2 * (i % 2) : 1) * pow(cos(starts[part] + i * step), freedom - 1);
    }
    return MIN(1, areas[1] / areas[0]);
}

/* A rate, and its standard error with that many degrees of freedom. */
typedef struct {
    double rate;
    double error;
    double freedom;
} ResampledRate;

/* FALSE where the units are too few or too unequal in size. */
static gboolean resample_rate(const RateSample *units, gsize count, ResampledRate *result)
{
    RateSample blocks[MAX_BLOCKS] = {0};
    guint block_count = MIN(count, MAX_BLOCKS);
    for (gsize i = 0; i < count; i++) {
        blocks[i * block_count / count].events += units[i].events;
        blocks[i * block_count / count].trials += units[i].trials;
    }
    RateSample all = {0};
    double squared_trials = 0;
    for (guint i = 0; i < block_count; i++) {
        all.events += blocks[i].events;
        all.trials += blocks[i].trials;
        squared_trials += blocks[i].trials * blocks[i].trials;
    }
    if (count < BOOTSTRAP_MIN_UNITS || all.trials == 0)
        return FALSE;

    /* Units of unequal size are worth fewer equal ones (Kish). */
    double effective = all.trials * all.trials / squared_trials;
    if (effective < MIN_EFFECTIVE_UNITS)
        return FALSE;
    double rate = all.events / all.trials;
    double error = resampled_error(blocks, block_count, rate);
    *result = (ResampledRate){
        rate, error <= 1e-12 * fabs(rate) ? 0 : sqrt(effective / (effective - 1)) * error,
        effective - 1};
    return TRUE;
}

Interval bootstrap_rate(const RateSample *units, gsize count)
{
    ResampledRate all;
    if (!resample_rate(units, count, &all) || all.error == 0)
        return (Interval){NAN, NAN};
    double factor = exp(student_quantile(all.freedom) * all.error / all.rate);
    return (Interval){all.rate / factor, all.rate * factor};
}

RateDifference bootstrap_difference(const RateSample *units, gsize count)
{
    ResampledRate all;
    if (!resample_rate(units, count, &all))
        return (RateDifference){{NAN, NAN}, NAN};
    double reach = student_quantile(all.freedom) * all.error;
    return (RateDifference){{all.rate - reach, all.rate + reach},
                            all.error ? student_p(all.rate / all.error, all.freedom)
                                      : all.rate == 0};
}
