/* The options that decide how transcripts are scored, by the names that the command line and a
 * corpus's settings give them. */
#pragma once

#include "read/comparison.h"
#include "score/matching/matcher.h"
#include "text/normalizer.h"

typedef struct {
    ComparisonOptions comparison;
    Profile profile;
    CountedUnit unit;
    Costs costs;
    ForgiveFlags forgive;
    char *lang;                   /* a code, "none", or NULL to judge by the text */
    char *equivalents;            /* a path; or NULL */
    const char *equivalents_text; /* as in TextOptions; not owned */
    char *ignore;                 /* a regular expression; or NULL */
    char *language_model;         /* "ngram", "gru", "none" or a path; or NULL for the first */
} ScoringOptions;

#define SCORING_OPTIONS_INIT                                                                       \
    {                                                                                              \
        .comparison.join_overlaps = TRUE, .profile = PROFILE_STANDARD                              \
    }

/* Sets the option that is called --`name` on the command line. A bad value is ERROR_USAGE. */
gboolean scoring_options_set(ScoringOptions *options, const char *name, const char *value,
                             GError **error);
/* Adds to `settings` the name and the value of each option that decides what counts as an error,
 * in the form that scoring_options_set() takes. */
void scoring_options_describe(const ScoringOptions *options, GStrvBuilder *settings);
/* The result points into `options`. */
TextOptions scoring_options_for_text(const ScoringOptions *options, const char *lang);
/* Leaves `comparison.read` to whoever filled it. */
void scoring_options_clear(ScoringOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScoringOptions, scoring_options_clear)
