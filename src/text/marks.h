/* Tells bracketed marks, such as [cough], (0.5) and <unk>, from brackets around spoken words. */
#pragma once

#include "text/rules.h"

typedef struct {
    gsize start;
    gsize end;
    gboolean unintelligible;
} Mark;

/* Whether a mark starts at `start` and ends by `end`. */
gboolean mark_at(const TextRules *rules, const char *text, gsize start, gsize end, Mark *mark);
/* Finds the first mark in [start, end). */
gboolean mark_find(const TextRules *rules, const char *text, gsize start, gsize end, Mark *mark);
