/* Kessler's scaled F-score: how typical a term is of one of two texts. */
#pragma once

#include <glib.h>

/* From the counts of `count` terms in texts A and B, fills `scores` with numbers from 1 (typical of
 * A) to −1 (typical of B). A larger `beta` favours frequent terms. No term has both counts 0. */
void scaled_f_scores(const double *a, const double *b, gsize count, double beta, double *scores);
