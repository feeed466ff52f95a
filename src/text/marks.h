/* Tells bracketed marks, such as [cough], (0.5) and <unk>, from brackets around spoken words. */
#pragma once

#include "text/rules.h"

typedef struct {
    gsize start;
    gsize end;
    gboolean unintelligible;
    gboolean doubtful; /* [helicopter]: speech where square brackets are seen to mark overlap */
} TranscriberMark;

/* Whether a mark starts at `start` and ends by `end`. */
gboolean mark_at(const TextRules *rules, const char *text, gsize start, gsize end,
                 TranscriberMark *mark);
/* Finds the first mark in [start, end). */
gboolean mark_find(const TextRules *rules, const char *text, gsize start, gsize end,
                   TranscriberMark *mark);

typedef enum { BRACKETS_DOUBTFUL = 1 << 0, BRACKETS_OVERLAP = 1 << 1 } SquareBrackets;

/* Whether the text has doubtful marks, and square brackets that plainly hold speech. */
SquareBrackets marks_survey(const TextRules *rules, const char *text, gsize length);
