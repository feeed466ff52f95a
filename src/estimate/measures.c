#include "estimate/measures.h"

#include <math.h>
#include <stdlib.h>

static double correlation(const Prediction *pairs, gsize count)
{
    /* Taking the first pair as the origin makes a constant's spread exactly zero. */
    Prediction mean = {0};
    for (gsize i = 0; i < count; i++) {
        mean.predicted += (pairs[i].predicted - pairs[0].predicted) / (double)count;
        mean.actual += (pairs[i].actual - pairs[0].actual) / (double)count;
    }
    Prediction spread = {0};
    double joint = 0;
    for (gsize i = 0; i < count; i++) {
        double predicted = pairs[i].predicted - pairs[0].predicted - mean.predicted;
        double actual = pairs[i].actual - pairs[0].actual - mean.actual;
        spread.predicted += predicted * predicted;
        spread.actual += actual * actual;
        joint += predicted * actual;
    }
    double scale = sqrt(spread.predicted * spread.actual);
    return scale > 0 ? CLAMP(joint / scale, -1, 1) : NAN;
}

static int compare_predicted(const void *a, const void *b)
{
    double left = ((const Prediction *)a)->predicted;
    double right = ((const Prediction *)b)->predicted;
    return (left > right) - (left < right);
}

/* Replaces the predicted side with its ranks, and swaps the sides. */
static void rank_and_swap(Prediction *pairs, gsize count)
{
    qsort(pairs, count, sizeof *pairs, compare_predicted);
    for (gsize first = 0, end = 0; first < count; first = end) {
        while (end < count && pairs[end].predicted == pairs[first].predicted)
            end++;
        for (gsize i = first; i < end; i++)
            pairs[i] = (Prediction){pairs[i].actual, (double)(first + end) / 2};
    }
}

Accuracy accuracy_of(const Prediction *predictions, gsize count)
{
    double squares = 0;
    for (gsize i = 0; i < count; i++) {
        double miss = predictions[i].predicted - predictions[i].actual;
        squares += miss * miss;
    }
    g_autofree Prediction *ranks = g_memdup2(predictions, count * sizeof *predictions);
    rank_and_swap(ranks, count);
    rank_and_swap(ranks, count);
    return (Accuracy){squares / (double)count, correlation(predictions, count),
                      correlation(ranks, count)};
}
