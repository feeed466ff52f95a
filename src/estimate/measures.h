/* How well predictions agree with the truth, by the measures of the WER estimation literature. */
#pragma once

#include <glib.h>

typedef struct {
    double predicted;
    double actual;
} Prediction;

/* A correlation is NAN where either side is constant. */
typedef struct {
    double mse;  /* the mean squared error */
    double lcc;  /* Pearson's linear correlation */
    double srcc; /* Spearman's rank correlation; ties share their mean rank */
} Accuracy;

/* Of at least one prediction. */
Accuracy accuracy_of(const Prediction *predictions, gsize count);
