/* One thread's regular expressions for a list of PatternLines, each compiled on first use. */
#pragma once

#include "text/rules.h"

typedef struct {
    const PatternLines *lines;
    GRegex **compiled;
} Patterns;

gboolean pattern_is_valid(const char *pattern);

/* The lines must have valid patterns. */
void patterns_init(Patterns *patterns, const PatternLines *lines);
void patterns_clear(Patterns *patterns);

/* The match of line `index` with the whole of `text`, or NULL. The caller frees it. */
GMatchInfo *patterns_match(Patterns *patterns, gsize index, const char *text);
