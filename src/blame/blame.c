#include "blame/blame.h"

#include <math.h>

const char *const margin_attributes[SCORING_COUNT] = {
    "cep_margin", "wav_margin", "fss_margin",      "sdc_margin",
    "ran_margin", "sec_margin", "acoustic_margin", "total_margin",
};

const char *const cause_names[] = {
    "search", "acoustic", "language", "unscored", "a_ame", "a_sse", "a_ase",  "a_sre", "a_tse",
    "a_none", "b_ame",    "b_sse",    "b_ase",    "b_sre", "b_tse", "b_none", NULL,
};

Margins blame_margins(const Result *result)
{
    Margins margins;
    for (int i = 0; i < SCORING_COUNT; i++) {
        const char *text = attributes_get(result->attributes, margin_attributes[i]);
        char *end = NULL;
        double margin = text ? g_ascii_strtod(text, &end) : NAN;
        margins.of[i] = end != text && !*end ? margin : NAN;
    }
    return margins;
}

static guint cause_if(gboolean holds, Cause cause)
{
    return holds ? 1U << cause : 0;
}

/* Whether the product is negative, which multiplying could round to zero. */
static gboolean disagree(double a, double b)
{
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

static guint rule_set_a(const double *margin)
{
    guint causes = cause_if(margin[SCORING_CEP] < 0, CAUSE_A_AME) |
                   cause_if(disagree(margin[SCORING_CEP], margin[SCORING_WAV]), CAUSE_A_SSE) |
                   cause_if(disagree(margin[SCORING_FSS], margin[SCORING_SDC]), CAUSE_A_ASE) |
                   cause_if(disagree(margin[SCORING_WAV], margin[SCORING_RAN]), CAUSE_A_SRE) |
                   cause_if(disagree(margin[SCORING_WAV], margin[SCORING_SEC]), CAUSE_A_TSE);
    return causes ? causes : 1U << CAUSE_A_NONE;
}

static guint rule_set_b(const double *margin)
{
    if (margin[SCORING_CEP] < 0)
        return 1U << CAUSE_B_AME;
    if (margin[SCORING_WAV] < 0)
        return 1U << CAUSE_B_SSE;
    guint causes = cause_if(margin[SCORING_RAN] < 0, CAUSE_B_SRE) |
                   cause_if(margin[SCORING_SEC] < 0, CAUSE_B_TSE);
    if (causes)
        return causes;
    return 1U << (margin[SCORING_SDC] >= 0 && margin[SCORING_FSS] < 0 ? CAUSE_B_ASE : CAUSE_B_NONE);
}

static guint two_score_form(const double *margin)
{
    if (margin[SCORING_TOTAL] > 0)
        return 1U << CAUSE_SEARCH;
    return 1U << (margin[SCORING_ACOUSTIC] < 0 ? CAUSE_ACOUSTIC : CAUSE_LANGUAGE);
}

static gboolean has_margins(const Margins *margins, BlameScoring first, BlameScoring last)
{
    for (BlameScoring scoring = first; scoring <= last; scoring++)
        if (isnan(margins->of[scoring]))
            return FALSE;
    return TRUE;
}

guint blame_causes(const Margins *margins)
{
    guint causes = 0;
    if (has_margins(margins, SCORING_CEP, SCORING_SEC))
        causes |= rule_set_a(margins->of) | rule_set_b(margins->of);
    if (has_margins(margins, SCORING_ACOUSTIC, SCORING_TOTAL))
        causes |= two_score_form(margins->of);
    return causes ? causes : 1U << CAUSE_UNSCORED;
}

guint blame_possible_causes(const System *system)
{
    guint causes = 0;
    for (gsize i = 0; i < system->results.count; i++) {
        Attributes attributes = system->results.items[i].attributes;
        if (attributes_get(attributes, margin_attributes[SCORING_CEP]))
            causes |= RULE_SET_CAUSES | 1U << CAUSE_UNSCORED;
        if (attributes_get(attributes, margin_attributes[SCORING_TOTAL]))
            causes |= TWO_SCORE_CAUSES | 1U << CAUSE_UNSCORED;
    }
    return causes;
}
