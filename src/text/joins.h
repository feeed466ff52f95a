/* Decides whether one word is the same speech as several words with the same letters. */
#pragma once

#include "text/rules.h"

typedef struct {
    const char *text;    /* as written */
    gboolean hyphenated; /* a hyphen joins it to the part before */
    gboolean is_number;  /* in digits */
} JoinPart;

/* The Rule by which `closed` equals its two or more `parts`, or RULE_NONE if nothing shows that it
 * does. */
Rule join_judge(const TextRules *rules, const char *closed, const JoinPart *parts, gsize count);
