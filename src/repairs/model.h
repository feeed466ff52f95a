/* The linear model that picks the word which a speaker stressed in a repetition. */
#pragma once

#include "base/error.h"
#include "repairs/cues.h"

typedef struct {
    double weights[REPAIR_FEATURES];
} RepairModel;

/* A NULL path gives the shipped weights. */
gboolean repair_model_load(RepairModel *model, const char *path, GError **error);
gboolean repair_model_save(const RepairModel *model, const char *path, GError **error);

double repair_model_score(const RepairModel *model, const RepeatedWord *word);
/* The first of the RepeatedWords with the highest score. `lead` may be NULL; it gets how far the
 * next one is behind. */
const RepeatedWord *repair_model_pick(const RepairModel *model, const GArray *words, double *lead);

/* The RepeatedWords of one repair, of which some but not all are `corrected`. */
typedef struct {
    const GArray *words;
    guint speaker; /* numbered from 0 */
} RepairExample;

RepairModel repair_model_fit(const RepairExample *examples, gsize count);
/* How many examples are picked right by models that were fitted on other speakers, in `folds`
 * turns. */
gsize repair_model_cross_validate(const RepairExample *examples, gsize count, guint folds);
