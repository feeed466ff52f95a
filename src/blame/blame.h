/* Tells from a decoder's scores whether its models or its search made an error. */
#pragma once

#include "corpus/dataset.h"

/* A way of scoring both sentences. The first six are conditions (1) to (6) of the judge rules. */
typedef enum {
    SCORING_CEP, /* a full Viterbi search between silences */
    SCORING_WAV, /* held to the syllable splitting points */
    SCORING_FSS, /* the decoder's own search */
    SCORING_SDC, /* held to both of the next two */
    SCORING_RAN, /* held to the range of the number of syllables */
    SCORING_SEC, /* held to the level-2 splitting points */
    SCORING_ACOUSTIC,
    SCORING_TOTAL,
    SCORING_COUNT,
} BlameScoring;

/* The result's attributes that hold the margins, by scoring. */
extern const char *const margin_attributes[SCORING_COUNT];

/* The right sentence's score less the wrong one's; NAN where either is missing. */
typedef struct {
    double of[SCORING_COUNT];
} Margins;

typedef enum {
    CAUSE_SEARCH,
    CAUSE_ACOUSTIC,
    CAUSE_LANGUAGE,
    CAUSE_UNSCORED,
    CAUSE_A_AME,
    CAUSE_A_SSE,
    CAUSE_A_ASE,
    CAUSE_A_SRE,
    CAUSE_A_TSE,
    CAUSE_A_NONE,
    CAUSE_B_AME,
    CAUSE_B_SSE,
    CAUSE_B_ASE,
    CAUSE_B_SRE,
    CAUSE_B_TSE,
    CAUSE_B_NONE,
    CAUSE_COUNT,
} Cause;

/* Sets of causes have a bit for each. These are what each form of scores can give. */
enum {
    TWO_SCORE_CAUSES = (1 << CAUSE_UNSCORED) - 1,
    RULE_SET_CAUSES = (1 << CAUSE_COUNT) - (1 << CAUSE_A_AME),
};

/* Untranslated, ending in NULL. */
extern const char *const cause_names[];

Margins blame_margins(const Result *result);
/* The causes of an error with these margins: one of the two-score form, and at least one of each
 * rule set, as far as the margins are there. With neither form whole it is CAUSE_UNSCORED. */
guint blame_causes(const Margins *margins);
/* The causes that the system's scores can give; 0 if it has none. */
guint blame_possible_causes(const System *system);
