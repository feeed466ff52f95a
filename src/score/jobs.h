/* Divides a comparison into jobs of similar size, never through a passage. */
#pragma once

#include "read/comparison.h"

typedef struct {
    guint32 first_utterance;
    guint32 utterance_count;
} ScoringJob;

typedef ARRAY_OF(ScoringJob) ScoringJobs;

/* With `whole_recordings`, never through a recording either. */
ScoringJobs jobs_divide(const Comparison *comparison, gboolean whole_recordings);

/* The first of the system's passages that begins at or after the utterance; their end if none. */
const Passage *jobs_find_passage(const Hypothesis *hypothesis, guint32 utterance);
