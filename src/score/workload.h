/* Sets up one run of scoring: the language, rules and models that the options ask for. It prints
 * nothing, so any command, and the browser, can use it. */
#pragma once

#include "score/language_choice.h"
#include "score/options.h"
#include "score/scoring.h"

typedef struct {
    Comparison *comparison;
    char *lang;
    TextRules *rules;
    Grammar *grammar;
    LanguageModel *language_model;
    RowLanguages rows;                   /* where `lang` is MIXED_LANGUAGES */
    ARRAY_OF(ScoringLanguage) languages; /* in step with their codes */
    GStrv settings;
    Corpus corpus; /* without utterances and results */
    ScoringPlan plan;
    GPtrArray *notes; /* translated sentences for the user: the language, pairing and warnings */
} Workload;

/* Takes over `comparison`. `corpus` must outlive the result; NULL means the comparison's name. */
Workload *workload_new(Comparison *comparison, const char *corpus);
gboolean workload_mark_human(Workload *workload, const char *name, GError **error);
/* Loads what scoring needs and makes the plan; it loads only the models that `parts` ask for. It
 * may leave notes even when it fails. With PART_INPUT the settings name every rule file it read. */
gboolean workload_prepare(Workload *workload, const ScoringOptions *options, DatasetParts parts,
                          GError **error);
/* Scores a prepared workload into a dataset of those parts, which the workload must outlive. */
Dataset *workload_score(Workload *workload, DatasetParts parts, GError **error);
void workload_free(Workload *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workload, workload_free)
