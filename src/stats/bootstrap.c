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

Interval bootstrap_rate(const RateSample *units, gsize count)
{
    const Interval none = {NAN, NAN};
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
        return none;

    /* Units of unequal size are worth fewer equal ones (Kish). */
    double effective = all.trials * all.trials / squared_trials;
    double rate = all.events / all.trials;
    double error =
        effective >= MIN_EFFECTIVE_UNITS ? resampled_error(blocks, block_count, rate) : 0;
    if (error <= 1e-12 * rate)
        return none;
    double factor =
        exp(student_quantile(effective - 1) * sqrt(effective / (effective - 1)) * error / rate);
    return (Interval){rate / factor, rate * factor};
}
