/* What the tables of WER estimates share, and the form that needs no reference. */
#pragma once

#include "analyses/building/request.h"
#include "estimate/estimator.h"

/* Visits the results that pass the filter and have output. Their features come from the whole
 * corpus, so a filter never changes an estimate. */
typedef struct {
    const TableRequest *request;
    Scan scan;
    Estimator *estimator;
    gboolean alone;
    const EstimateFeatures *features; /* of the scan's result */
    guint64 missing;                  /* results passed over for having no output */
    GError *error;

    const Corpus *corpus;
    EstimateFeatures *corpus_features;
} EstimateScan;

/* Follows the options --estimator and --alone. */
EstimateScan estimate_scan(const TableRequest *request);
gboolean estimate_scan_next(EstimateScan *scan);
/* Frees the scan, and fails if it ended early. */
gboolean estimate_scan_finish(EstimateScan *scan, GError **error);

/* The `estimates` table, shaped by the query, for a dataset whose references are only stand-ins.
 * A corpus that is named after one of its systems gives rows for that system alone. */
Table *estimates_without_reference(const Dataset *dataset, const Query *query, Task *task,
                                   GError **error);
