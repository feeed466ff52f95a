#include "stats/scaled_f.h"

#include "stats/significance.h"

#include <math.h>

/* Replaces each value with the normal CDF of its standard score. */
static void to_normal_quantiles(double *values, gsize count)
{
    double mean = 0;
    for (gsize i = 0; i < count; i++)
        mean += values[i];
    mean /= (double)count;
    double squares = 0;
    for (gsize i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    double deviation = sqrt(squares / (double)count);
    gboolean all_equal = deviation <= 1e-12 * mean;
    for (gsize i = 0; i < count; i++)
        values[i] = all_equal ? 0.5 : normal_cdf((values[i] - mean) / deviation);
}

static void score_side(const double *own, const double *other, gsize count, double beta,
                       double *scores)
{
    /* Standard scores do not change with scale, so counts serve as relative frequencies. */
    g_autofree double *frequency = g_memdup2(own, count * sizeof *own);
    for (gsize i = 0; i < count; i++)
        scores[i] = own[i] / (own[i] + other[i]);
    to_normal_quantiles(scores, count);
    to_normal_quantiles(frequency, count);
    for (gsize i = 0; i < count; i++) {
        double below = beta * beta * scores[i] + frequency[i];
        scores[i] = below > 0 ? (1 + beta * beta) * scores[i] * frequency[i] / below : 0;
    }
}

/* Stretches the scores of one sign to reach from 0 to that sign. */
static void stretch(double *scores, gsize count, double sign)
{
    double least = INFINITY;
    double most = 0;
    for (gsize i = 0; i < count; i++) {
        if (scores[i] * sign > 0) {
            least = MIN(least, scores[i] * sign);
            most = MAX(most, scores[i] * sign);
        }
    }
    for (gsize i = 0; i < count; i++)
        if (scores[i] * sign > 0)
            scores[i] =
                (most > least ? (scores[i] * sign - least) / (most - least) : 1) * sign + 0.0;
}

void scaled_f_scores(const double *a, const double *b, gsize count, double beta, double *scores)
{
    if (count == 0)
        return;
    g_autofree double *for_b = g_new(double, count);
    score_side(a, b, count, beta, scores);
    score_side(b, a, count, beta, for_b);
    for (gsize i = 0; i < count; i++)
        if (scores[i] <= for_b[i])
            scores[i] = scores[i] < for_b[i] ? -for_b[i] : 0;
    stretch(scores, count, 1);
    stretch(scores, count, -1);
}
