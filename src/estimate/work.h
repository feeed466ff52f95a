/* What the steps of estimate_features() share. */
#pragma once

#include "estimate/features.h"
#include "text/wording.h"

/* One system's words for one utterance. */
typedef struct {
    const guint32 *words; /* as hashes, since each thread numbers words its own way */
    guint32 count;
    gboolean exists;
    float distances[PANEL_SIZE]; /* NAN for itself and for a system without output */
} Output;

typedef struct {
    const FeatureRequest *request;
    gsize utterance_count;
    guint panel_size; /* 0 for systems alone */
    EstimateFeatures *features;
    Output *outputs; /* in step with `features` */
} FeatureWork;

static inline float *work_features(const FeatureWork *work, guint system, gsize utterance)
{
    return work->features[system * work->utterance_count + utterance].values;
}

static inline Output *work_output(const FeatureWork *work, guint system, gsize utterance)
{
    return &work->outputs[system * work->utterance_count + utterance];
}

/* One thread's means to compare systems. */
typedef struct Comparer Comparer;

/* For words of `vocabulary`, which must outlive it. */
Comparer *comparer_new(const Vocabulary *vocabulary);
void comparer_free(Comparer *comparer);
/* Aligns the systems' wordings of an utterance, and sets their distances and word votes. */
void comparer_compare(Comparer *comparer, const FeatureWork *work, gsize utterance,
                      const Wording *wordings);

/* These need the outputs and distances of all utterances. */
void estimate_add_peers(const FeatureWork *work, guint system);
void estimate_add_habits(const FeatureWork *work, guint system);
/* The last step: what is known of the utterances around. */
void estimate_add_context(const FeatureWork *work, guint system);

/* Sets the features of `count` word times, which belong to so many letters. */
void estimate_add_timing(float *features, const WordTime *times, gsize count, gsize letters);
