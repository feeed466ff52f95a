/* Tells bracketed marks, such as [cough], (0.5) and <unk>, from brackets around spoken words. */
#pragma once

#include "text/rules.h"

typedef struct {
    gsize start;
    gsize end;
    gboolean unintelligible;
    gboolean doubtful; /* [helicopter]: speech where square brackets are seen to mark overlap */
} TranscriberMark;

/* A text, and the lines that a mark in it may run on from or into. */
typedef struct {
    const char *text;
    gsize length;
    const Segment *before; /* or NULL */
    const Segment *after;
} MarkedText;

/* `segment` is one of the transcript's own, or a slice of one, which has no neighbours. */
MarkedText marked_text_of(const Transcript *transcript, const Segment *segment);

/* Whether a mark starts at `start` and ends by `end`. */
gboolean mark_at(const TextRules *rules, const MarkedText *source, gsize start, gsize end,
                 TranscriberMark *mark);
/* Finds the first mark in [start, end). */
gboolean mark_find(const TextRules *rules, const MarkedText *source, gsize start, gsize end,
                   TranscriberMark *mark);

typedef struct {
    gsize doubtful; /* marks */
    gsize spoken;   /* brackets that plainly hold speech */
} SquareBrackets;

/* Adds the text's square brackets to `counts`. */
void marks_survey(const TextRules *rules, const MarkedText *source, SquareBrackets *counts);
