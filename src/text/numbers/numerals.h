/* Reads numbers and symbols aloud by the [numbers] rules of a language. */
#pragma once

#include "text/rules.h"

/* Longer text has no reading. */
enum { LONGEST_READABLE_TEXT = 64 };

typedef enum { DEFAULT_READING = 1, ALL_READINGS = 256 } ReadingLimit;

typedef struct Numerals Numerals;

/* `rules` must outlive it. */
Numerals *numerals_new(const TextRules *rules);
void numerals_free(Numerals *numerals);

/* Ways to say `text` under the named rule, the default first: strings of words and spaces. The
 * caller unrefs the array and must not change it. */
GPtrArray *numerals_read(Numerals *numerals, const char *rule, const char *text,
                         ReadingLimit limit);
