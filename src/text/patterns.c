#include "text/patterns.h"

void patterns_init(Patterns *patterns, const PatternLines *lines)
{
    *patterns = (Patterns){lines, g_new0(GRegex *, lines->count)};
}

void patterns_clear(Patterns *patterns)
{
    for (gsize at = 0; at < patterns->lines->count; at++)
        g_clear_pointer(&patterns->compiled[at], g_regex_unref);
    g_free(patterns->compiled);
}

static GRegex *compile(const char *pattern)
{
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", pattern);
    return g_regex_new(whole, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
}

gboolean pattern_is_valid(const char *pattern)
{
    g_autoptr(GRegex) regex = compile(pattern);
    return regex != NULL;
}

GMatchInfo *patterns_match(Patterns *patterns, gsize index, const char *text)
{
    if (!patterns->compiled[index])
        patterns->compiled[index] = compile(patterns->lines->items[index].pattern);
    g_autoptr(GMatchInfo) match = NULL;
    gboolean matches =
        g_regex_match(patterns->compiled[index], text, G_REGEX_MATCH_DEFAULT, &match);
    return matches ? g_steal_pointer(&match) : NULL;
}
