#include "stats/bootstrap.h"

#include <math.h>
#include <stdlib.h>

/* Neighbouring units are joined into at most MAX_BLOCKS, which are independent if the units are. */
enum { RESAMPLES = 999, RESAMPLES_OUTSIDE = 50, MAX_BLOCKS = 128 };

/* Sums from which a rate and its standard error follow. A residual is a unit's events less those
 * that the observed rate predicts. */
typedef struct {
    double residual;
    double trials;
    double residual_squared;
    double product;
    double trials_squared;
} Moments;

static void moments_add(Moments *sum, const Moments *more)
{
    sum->residual += more->residual;
    sum->trials += more->trials;
    sum->residual_squared += more->residual_squared;
    sum->product += more->product;
    sum->trials_squared += more->trials_squared;
}

/* The standard error of the rate, times the trials; 0 where all units have the same rate. */
static double moments_spread(const Moments *sum)
{
    double shift = sum->residual / sum->trials;
    double squares =
        sum->residual_squared - 2 * shift * sum->product + shift * shift * sum->trials_squared;
    return squares > 1e-9 * sum->residual_squared && squares > 1e-12 ? sqrt(squares) : 0;
}

/* A number below `bound`, from the high bits of a linear congruential generator. */
static guint draw(guint64 *state, guint bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (guint)((*state >> 32) * bound >> 32);
}

/* The studentised distance from the observed rate that 95% of resamples stay within. */
static double critical_distance(const Moments *blocks, guint count)
{
    double largest[RESAMPLES_OUTSIDE] = {0}; /* falling */
    guint64 state = 1;
    for (guint resample = 0; resample < RESAMPLES; resample++) {
        Moments sum = {0};
        for (guint i = 0; i < count; i++)
            moments_add(&sum, &blocks[draw(&state, count)]);
        double spread = sum.trials > 0 ? moments_spread(&sum) : 0;
        double distance = spread > 0 ? fabs(sum.residual) / spread : INFINITY;

        guint slot = RESAMPLES_OUTSIDE - 1;
        if (distance <= largest[slot])
            continue;
        for (; slot > 0 && largest[slot - 1] < distance; slot--)
            largest[slot] = largest[slot - 1];
        largest[slot] = distance;
    }
    return largest[RESAMPLES_OUTSIDE - 1];
}

Interval bootstrap_rate(const RateSample *units, gsize count)
{
    const Interval none = {NAN, NAN};
    RateSample joined[MAX_BLOCKS] = {0};
    RateSample all = {0};
    guint block_count = MIN(count, MAX_BLOCKS);
    for (gsize i = 0; i < count; i++) {
        RateSample *block = &joined[i * block_count / count];
        block->events += units[i].events;
        block->trials += units[i].trials;
        all.events += units[i].events;
        all.trials += units[i].trials;
    }
    if (count < BOOTSTRAP_MIN_UNITS || all.trials == 0)
        return none;

    double rate = all.events / all.trials;
    Moments blocks[MAX_BLOCKS];
    Moments sum = {0};
    for (guint i = 0; i < block_count; i++) {
        double trials = joined[i].trials;
        double residual = joined[i].events - rate * trials;
        blocks[i] =
            (Moments){residual, trials, residual * residual, residual * trials, trials * trials};
        moments_add(&sum, &blocks[i]);
    }
    double standard_error = moments_spread(&sum) / all.trials;
    double margin =
        standard_error > 0 ? standard_error * critical_distance(blocks, block_count) : NAN;
    return isfinite(margin) ? (Interval){MAX(0, rate - margin), rate + margin} : none;
}
