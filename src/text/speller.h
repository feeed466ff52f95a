/* Gives a written form the words that are scored for it. */
#pragma once

#include "text/rules.h"

typedef enum {
    FORM_UNINTELLIGIBLE = 1 << 0, /* such as xxx, which gives no word */
    FORM_BROKEN_OFF = 1 << 1,     /* ends in a hyphen */
    FORM_NUMERIC = 1 << 2,        /* holds a digit or a currency sign */
} FormTraits;

typedef struct Speller Speller;

/* The arguments must outlive it. */
Speller *speller_new(const TextRules *rules, Vocabulary *vocabulary);
void speller_free(Speller *speller);

/* Appends the default words for `origin.written` and returns its FormTraits. */
guint speller_append(Speller *speller, Origin origin, Wording *wording);
