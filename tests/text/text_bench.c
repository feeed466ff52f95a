#include "text/text_bench.h"

#include <string.h>

TextOptions text_bench_options(const char *lang, const char *profile, const char *equivalents)
{
    TextOptions options = {.lang = strcmp(lang, "-") ? lang : NULL,
                           .by_character = strstr(profile, "+char") != NULL,
                           .equivalents = equivalents};
    while (!g_str_has_prefix(profile, profile_names[options.profile]))
        options.profile++;
    return options;
}

TextBench *text_bench_new(const char *lang, const char *profile, const char *equivalents)
{
    TextOptions options = text_bench_options(lang, profile, equivalents);
    MatchOptions match = {
        .forgive = options.profile == PROFILE_HUB5 ? FORGIVE_FRAGMENTS | FORGIVE_OPTIONAL : 0};
    GError *error = NULL;
    TextBench *bench = g_new0(TextBench, 1);
    bench->markup = strstr(profile, "+markup") != NULL;
    bench->rules = text_rules_load(&options, &error);
    g_assert_no_error(error);
    bench->vocabulary = vocabulary_new();
    bench->normalizer = normalizer_new(bench->rules, bench->vocabulary);
    bench->matcher = matcher_new(&match, bench->vocabulary, NULL);
    bench->respeller = respeller_new(bench->rules, bench->normalizer, bench->matcher);
    return bench;
}

void text_bench_free(TextBench *bench)
{
    g_clear_pointer(&bench->respeller, respeller_free);
    matcher_free(bench->matcher);
    normalizer_free(bench->normalizer);
    vocabulary_free(bench->vocabulary);
    text_rules_free(bench->rules);
    wording_clear(&bench->ref);
    wording_clear(&bench->hyp);
    array_free(&bench->pairs);
    g_free(bench);
}

gboolean text_bench_normalize(TextBench *bench, const char *text, Wording *wording, GError **error)
{
    wording_reset(wording);
    return normalizer_append(bench->normalizer, text, strlen(text), bench->markup, wording, error);
}

const char *text_bench_keep(GString *text)
{
    char *result = g_strstrip(g_string_free(text, FALSE));
    g_test_queue_free(result);
    return result;
}

const char *text_bench_describe(const TextBench *bench, const Wording *wording)
{
    GString *out = g_string_new(NULL);
    gsize gap = 0;
    for (gsize at = 0; at <= wording->words.count; at++) {
        gboolean past = at == wording->words.count;
        for (; gap < wording->unintelligible.count &&
               (past || wording->unintelligible.items[gap] < wording->origins.items[at].offset);
             gap++)
            g_string_append(out, " ?");
        if (past)
            break;
        WordId word = wording->words.items[at];
        if (word_is_bracket(word))
            g_string_append_printf(out, " %c", "}/{"[word - WORD_CLOSE]);
        else
            g_string_append_printf(
                out, wording->origins.items[at].flags & ORIGIN_OPTIONAL ? " (%s)" : " %s",
                vocabulary_text(bench->vocabulary, word));
    }
    return text_bench_keep(out);
}

void text_bench_align(TextBench *bench, const char *ref, const char *hyp)
{
    g_assert_true(text_bench_normalize(bench, ref, &bench->ref, NULL));
    g_assert_true(text_bench_normalize(bench, hyp, &bench->hyp, NULL));
    MatchInput input = {.ref = &bench->ref, .hyp = &bench->hyp};
    g_assert_true(matcher_align(bench->matcher, &input, &bench->pairs, NULL));
}

guint text_bench_count_op(const Pairs *pairs, char op)
{
    guint count = 0;
    for (gsize at = 0; at < pairs->count; at++)
        count += pairs->items[at].op == op;
    return count;
}

const char *text_bench_score(TextBench *bench, const char *ref, const char *hyp)
{
    text_bench_align(bench, ref, hyp);
    const Pairs *pairs = &bench->pairs;
    if (bench->respeller)
        respeller_revise(bench->respeller, &bench->ref, &bench->hyp, &bench->pairs);
    guint ref_words = 0;
    g_autoptr(GString) rules = g_string_new(NULL);
    for (gsize at = 0; at < pairs->count; at++) {
        const Pair *pair = &pairs->items[at];
        ref_words += pair->ref != NO_PLACE;
        if (pair->rule != RULE_NONE && !pair->continued)
            g_string_append_printf(rules, "%s%s", rules->len ? " " : "\t", rule_name(pair->rule));
    }
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%u %u %u %u%s", ref_words, text_bench_count_op(pairs, 'S'),
                    text_bench_count_op(pairs, 'D'), text_bench_count_op(pairs, 'I'), rules->str);
    return text_bench_keep(out);
}
