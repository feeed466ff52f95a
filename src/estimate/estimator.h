/* Predicts an utterance's WER, capped at 1, without a reference. */
#pragma once

#include "estimate/forest.h"

/* Read-only, so threads share it. Its file has a section for each forest's trees. */
typedef struct {
    Forest alone;
    Forest compared; /* for output that other systems have too; empty if it was fitted on none */
} Estimator;

/* With a NULL `path`, the one that ships with the program. */
Estimator *estimator_load(const char *path, GError **error);
gboolean estimator_save(const Estimator *estimator, const char *path, GError **error);
void estimator_free(Estimator *estimator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Estimator, estimator_free)

/* What estimate_features() needs to be loaded. */
#define ESTIMATOR_NEEDS (PART_COUNTS | PART_TEXT | PART_TIMES)

/* Fits on every result that has output and a WER, and gives their number in `*fitted`. */
Estimator *estimator_fit(const Dataset *const *datasets, gsize dataset_count, gsize *fitted,
                         GError **error);

/* From 0 to 1; NAN where the system has no output. */
double estimator_predict(const Estimator *estimator, const EstimateFeatures *features,
                         gboolean alone);
/* Whether that prediction draws on other systems, unless told not to. */
gboolean estimator_compares(const Estimator *estimator, const EstimateFeatures *features);

/* What is predicted; NAN without output or without reference words. */
double estimator_target(const Result *result);
