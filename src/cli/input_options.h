/* The INPUT options: how transcripts are read and scored. */
#pragma once

#include "read/comparison.h"
#include "score/matcher.h"
#include "text/normalizer.h"

typedef struct {
    ComparisonOptions comparison;
    Profile profile;
    gboolean by_character;
    Costs costs;
    ForgiveFlags forgive;
    char *corpus;
    char *lang;
    GStrv humans;
    char *equivalents;
    GStrv meta;
    char *scores;
    char *language_model;
    gboolean replace;
} InputOptions;

#define INPUT_OPTIONS_INIT                                                                         \
    {                                                                                              \
        .comparison.join_overlaps = TRUE, .profile = PROFILE_STANDARD                              \
    }

void input_options_add(GOptionContext *parser, InputOptions *options);
void input_options_clear(InputOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InputOptions, input_options_clear)

/* The operands and the files that options name: all that an output must not overwrite. */
GStrv input_options_paths(const InputOptions *options, GStrv operands);

/* Adds to `settings` the name and the value of each option that decides what counts as an error. */
void input_options_describe(const InputOptions *options, GStrvBuilder *settings);

/* The language to score `transcript` in, or NULL, and tells the user how it was chosen. A very
 * short transcript is judged together with `second`, which may be NULL. */
char *input_options_language(const InputOptions *options, const Transcript *transcript,
                             const Transcript *second);
