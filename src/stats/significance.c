#include "stats/significance.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_EXACT_RANKS = 50, SMALL_SIZES = 64 };

static const Significance no_test = {NAN, NAN};

double normal_cdf(double z)
{
    return erfc(-z / G_SQRT2) / 2;
}

static double two_sided_p(double z)
{
    return 2 * normal_cdf(-fabs(z));
}

/* Differences of one size, which share a rank. */
typedef struct {
    gint64 size;
    guint64 count;
    guint64 positive;
} TiedRanks;

static int compare_ties(gconstpointer a, gconstpointer b)
{
    gint64 a_size = ((const TiedRanks *)a)->size;
    gint64 b_size = ((const TiedRanks *)b)->size;
    return (a_size > b_size) - (a_size < b_size);
}

/* By rising size. Differences of counts take few values, so this beats sorting them all. Most are
 * small, and those are simply counted. */
static GArray *collect_ties(const gint64 *differences, gsize count)
{
    GArray *ties = g_array_sized_new(FALSE, FALSE, sizeof(TiedRanks), SMALL_SIZES);
    guint64 counts[2 * SMALL_SIZES] = {0};
    for (gsize i = 0; i < count; i++) {
        if (llabs(differences[i]) < SMALL_SIZES) {
            counts[SMALL_SIZES + differences[i]]++;
            continue;
        }
        TiedRanks fresh = {llabs(differences[i]), 1, differences[i] > 0};
        TiedRanks *tie =
            ties->len ? bsearch(&fresh, ties->data, ties->len, sizeof(TiedRanks), compare_ties)
                      : NULL;
        if (tie) {
            tie->count++;
            tie->positive += fresh.positive;
            continue;
        }
        guint position = ties->len;
        while (position > 0 && g_array_index(ties, TiedRanks, position - 1).size > fresh.size)
            position--;
        g_array_insert_val(ties, position, fresh);
    }
    TiedRanks small[SMALL_SIZES];
    guint used = 0;
    for (gint64 size = 1; size < SMALL_SIZES; size++) {
        guint64 positive = counts[SMALL_SIZES + size];
        small[used] = (TiedRanks){size, positive + counts[SMALL_SIZES - size], positive};
        used += small[used].count > 0;
    }
    return g_array_prepend_vals(ties, small, used);
}

/* The chance that random signs give a rank sum of at most `sum`. Ranks are doubled, to be whole. */
static double exact_rank_tail(const GArray *ties, guint sum)
{
    g_autofree guint64 *ways = g_new0(guint64, sum + 1);
    ways[0] = 1;
    guint below = 0, reached = 0;
    for (guint i = 0; i < ties->len; i++) {
        guint tied = g_array_index(ties, TiedRanks, i).count;
        guint rank = 2 * below + tied + 1;
        for (guint j = 0; j < tied; j++) {
            reached = MIN(reached + rank, sum);
            for (gsize total = reached; total >= rank; total--)
                ways[total] += ways[total - rank];
        }
        below += tied;
    }
    guint64 tail = 0;
    for (guint total = 0; total <= sum; total++)
        tail += ways[total];
    return ldexp((double)tail, -(int)below);
}

Significance wilcoxon_test(const gint64 *differences, gsize count)
{
    g_autoptr(GArray) ties = collect_ties(differences, count);
    double n = 0;
    double positive_sum = 0;
    double variance = 0;
    for (guint i = 0; i < ties->len; i++) {
        const TiedRanks *tie = &g_array_index(ties, TiedRanks, i);
        double rank = n + ((double)tie->count + 1) / 2;
        positive_sum += rank * tie->positive;
        variance += rank * rank * tie->count / 4;
        n += tie->count;
    }
    if (n == 0)
        return no_test;

    double all = n * (n + 1) / 2;
    double z = (positive_sum - all / 2) / sqrt(variance);
    if (n > MAX_EXACT_RANKS)
        return (Significance){z, two_sided_p(z)};
    double tail = exact_rank_tail(ties, (guint)(2 * MIN(positive_sum, all - positive_sum)));
    return (Significance){z, MIN(1, 2 * tail)};
}

/* The chance of at most `k` heads in `n` fair tosses, where k is at most n / 2. */
static double binomial_tail(gsize k, gsize n)
{
    /* The last term, with its exponent kept apart so that it neither overflows nor vanishes. */
    double term = 1;
    gint64 exponent = -(gint64)n;
    for (gsize i = 1; i <= k; i++) {
        int shift;
        term = frexp(term * (double)(n - k + i) / (double)i, &shift);
        exponent += shift;
    }
    double tail = term;
    for (gsize i = k; i > 0 && term > 1e-20; i--) {
        term *= (double)i / (double)(n - i + 1);
        tail += term;
    }
    return ldexp(tail, (int)MAX(exponent, -5000));
}

Significance sign_test(const gint64 *differences, gsize count)
{
    gsize positive = 0;
    gsize negative = 0;
    for (gsize i = 0; i < count; i++) {
        positive += differences[i] > 0;
        negative += differences[i] < 0;
    }
    if (positive + negative == 0)
        return no_test;
    double tail = binomial_tail(MIN(positive, negative), positive + negative);
    return (Significance){(double)positive, MIN(1, 2 * tail)};
}

Significance mean_test(const gint64 *differences, gsize count)
{
    if (count < 2)
        return no_test;
    double mean = 0;
    for (gsize i = 0; i < count; i++)
        mean += (double)differences[i];
    mean /= (double)count;
    double squares = 0;
    for (gsize i = 0; i < count; i++)
        squares += ((double)differences[i] - mean) * ((double)differences[i] - mean);
    if (squares == 0)
        return no_test;
    double z = mean / sqrt(squares / (double)(count - 1) / (double)count);
    return (Significance){z, two_sided_p(z)};
}

static double likelihood_term(double observed, double expected)
{
    return observed > 0 ? observed * log(observed / expected) : 0;
}

double log_likelihood_p(double a, double a_total, double b, double b_total)
{
    double rate = (a + b) / (a_total + b_total);
    double g = likelihood_term(a, a_total * rate) + likelihood_term(b, b_total * rate) +
               likelihood_term(a_total - a, a_total * (1 - rate)) +
               likelihood_term(b_total - b, b_total * (1 - rate));
    return two_sided_p(sqrt(MAX(0, 2 * g)));
}

static int compare_pointed(const void *a, const void *b)
{
    double x = **(double *const *)a;
    double y = **(double *const *)b;
    return (x > y) - (x < y);
}

void holm_adjust(double *p, gsize count)
{
    g_autofree double **rising = g_new(double *, count + 1);
    gsize tests = 0;
    for (gsize i = 0; i < count; i++)
        if (!isnan(p[i]))
            rising[tests++] = &p[i];
    qsort(rising, tests, sizeof *rising, compare_pointed);
    double largest = 0;
    for (gsize i = 0; i < tests; i++) {
        largest = MAX(largest, MIN(1, *rising[i] * (double)(tests - i)));
        *rising[i] = largest;
    }
}
