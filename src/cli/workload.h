/* What one run of scoring needs, loaded as the options ask. */
#pragma once

#include "cli/input_options.h"
#include "score/scoring.h"

typedef struct {
    Comparison *comparison;
    char *lang;
    TextRules *rules;
    Grammar *grammar;
    LanguageModel *language_model;
    GStrv settings;
    Corpus corpus; /* without utterances and results */
    ScoringPlan plan;
} Workload;

/* Reads and pairs `paths`, and tells the user the language, the pairing and any warnings. With
 * `counts_only` it loads no models. `options` must outlive it. */
Workload *workload_load(const InputOptions *options, const char *const *paths, gboolean counts_only,
                        GError **error);
void workload_free(Workload *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workload, workload_free)
