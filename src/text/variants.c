#include "text/variants.h"

#include "text/patterns.h"

#include <string.h>
#include <unicode/ustring.h>
#include <unicode/utrans.h>

enum { LONGEST_PATTERN_WORD = 64, BUFFER_LENGTH = 64 };

struct Variants {
    const TextRules *rules;
    Patterns *patterns;
    const char *transform; /* the name of an ICU transliterator that is not yet open; or NULL */
    UTransliterator *transliterator;
};

Variants *variants_new(const TextRules *rules)
{
    Variants *variants = g_new0(Variants, 1);
    variants->rules = rules;
    variants->transform = rules_find(rules, LIST_SETTINGS, "script");
    variants->patterns = patterns_new(&rules->spelling_patterns);
    return variants;
}

void variants_free(Variants *variants)
{
    patterns_free(variants->patterns);
    g_clear_pointer(&variants->transliterator, utrans_close);
    g_free(variants);
}

static char *transliterate(Variants *variants, const char *word)
{
    if (g_str_is_ascii(word))
        return NULL;
    UErrorCode status = U_ZERO_ERROR;
    UChar buffer[BUFFER_LENGTH];
    int32_t length = 0;
    if (variants->transform) {
        u_strFromUTF8(buffer, BUFFER_LENGTH, &length, g_steal_pointer(&variants->transform), -1,
                      &status);
        variants->transliterator =
            utrans_openU(buffer, length, UTRANS_FORWARD, NULL, 0, NULL, &status);
    }
    if (!variants->transliterator)
        return NULL;
    u_strFromUTF8(buffer, BUFFER_LENGTH, &length, word, -1, &status);
    int32_t limit = length;
    utrans_transUChars(variants->transliterator, buffer, &length, BUFFER_LENGTH, 0, &limit,
                       &status);
    return U_SUCCESS(status) ? g_utf16_to_utf8(buffer, length, NULL, NULL, NULL) : NULL;
}

/* Puts the groups of the match in the place of \1, \2 and so on. */
static char *fill_replacement(const char *replacement, const PatternMatch *match)
{
    GString *filled = g_string_new(NULL);
    for (const char *at = replacement; *at; at++) {
        Span part =
            *at == '\\' && g_ascii_isdigit(at[1]) ? match->groups[*++at - '0'] : (Span){at, 1};
        g_string_append_len(filled, part.text, (gssize)part.length);
    }
    return g_string_free(filled, FALSE);
}

static char *apply_patterns(Variants *variants, const char *word)
{
    const PatternLines *lines = &variants->rules->spelling_patterns;
    gboolean fits = strlen(word) <= LONGEST_PATTERN_WORD;
    for (gsize at = 0; fits && at < lines->count; at++) {
        PatternMatch match;
        if (strstr(word, lines->items[at].key) &&
            patterns_match(variants->patterns, at, word, &match))
            return fill_replacement(lines->items[at].result, &match);
    }
    return NULL;
}

char *variants_standardize(Variants *variants, const char *word, Rule *rule)
{
    const char *listed = rules_find(variants->rules, LIST_ABBREVIATIONS, word);
    *rule = listed ? RULE_ABBREVIATION : RULE_SPELLING;
    if (!listed)
        listed = rules_find(variants->rules, LIST_SPELLINGS, word);
    g_autofree char *standard = listed ? g_strdup(listed) : apply_patterns(variants, word);
    if (!standard) {
        *rule = RULE_SCRIPT;
        standard = transliterate(variants, word);
    }
    return standard && strcmp(standard, word) != 0 ? g_steal_pointer(&standard) : NULL;
}
