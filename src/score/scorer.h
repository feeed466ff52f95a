/* Scores one job at a time, on one thread. */
#pragma once

#include "score/jobs.h"
#include "score/scoring.h"
#include "score/talk/crosstalk.h"

typedef struct {
    Batch batch;
    guint32 end_utterance; /* in the reference */
    System *systems;
    Arena memory;
} ScoredJob;

void scored_job_free(ScoredJob *scored);

typedef struct Scorer Scorer;

/* Its arguments must outlive it. `crosstalk` may be NULL. `named` says of each hypothesis whether
 * to record its speakers; no job may then divide a recording. */
Scorer *scorer_new(const Comparison *comparison, const ScoringPlan *plan,
                   const Crosstalk *crosstalk, const gboolean *named);
void scorer_free(Scorer *scorer);

/* The result refers to the scorer's vocabularies. */
ScoredJob *scorer_run(Scorer *scorer, ScoringJob job, GError **error);
