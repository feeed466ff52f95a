/* A normaliser, a matcher and a respeller for one language, to score pairs of texts with. */
#pragma once

#include "score/respelling/respeller.h"
#include "text/speller.h"

typedef struct {
    TextRules *rules;
    Vocabulary *vocabulary;
    Normalizer *normalizer;
    Matcher *matcher;
    Respeller *respeller;
    gboolean markup;
    Wording ref;
    Wording hyp;
    Pairs pairs;
} TextBench;

/* `lang` is - for none. `profile` is a profile's name, perhaps with +markup or +char. */
TextOptions text_bench_options(const char *lang, const char *profile, const char *equivalents);
TextBench *text_bench_new(const char *lang, const char *profile, const char *equivalents);
void text_bench_free(TextBench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextBench, text_bench_free)

/* Takes `text`, and returns it trimmed. Like all strings below, it lasts until the test ends. */
const char *text_bench_keep(GString *text);
gboolean text_bench_normalize(TextBench *bench, const char *text, Wording *wording, GError **error);
/* The words as words.tsv shows them. */
const char *text_bench_describe(const TextBench *bench, const Wording *wording);
/* Fills `pairs`, without forgiving any spelling. */
void text_bench_align(TextBench *bench, const char *ref, const char *hyp);
guint text_bench_count_op(const Pairs *pairs, char op);
/* Fills `pairs`, and returns the last two fields of a row of pairs.tsv. */
const char *text_bench_score(TextBench *bench, const char *ref, const char *hyp);
