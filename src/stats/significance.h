/* Two-sided tests on paired counts. Each takes the differences B − A. */
#pragma once

#include <glib.h>

/* `statistic` and `p` are NAN where the data allow no test. */
typedef struct {
    double statistic;
    double p;
} Significance;

double normal_cdf(double z);

/* Wilcoxon's signed-rank test, with zeros dropped and ties given their mean rank. The statistic is
 * Z; p is exact for up to 50 differences. */
Significance wilcoxon_test(const gint64 *differences, gsize count);
/* The exact sign test, with zeros dropped. The statistic is the number of positive differences.
 * On differences of yes-or-no outcomes this is McNemar's exact test. */
Significance sign_test(const gint64 *differences, gsize count);
/* Tests whether the mean is zero, by the normal approximation, as NIST's matched-pairs test does.
 * The statistic is Z. */
Significance mean_test(const gint64 *differences, gsize count);

/* The p of the log-likelihood test that `a` in `a_total` and `b` in `b_total` have one rate. */
double log_likelihood_p(double a, double a_total, double b, double b_total);

/* Holm's correction, in place. NAN stays, and does not count as a test. */
void holm_adjust(double *p, gsize count);
