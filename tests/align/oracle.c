#include "align/oracle.h"

#include <stdlib.h>
#include <string.h>

int rank_compare(Rank a, Rank b)
{
    gint64 difference = a.errors != b.errors ? a.errors - b.errors
                        : a.wrong != b.wrong ? a.wrong - b.wrong
                                             : a.unlikeness - b.unlikeness;
    return (difference > 0) - (difference < 0);
}

Rank rank_add(Rank a, Rank b)
{
    return (Rank){a.errors + b.errors, a.wrong + b.wrong, a.unlikeness + b.unlikeness};
}

Bench *bench_new(Costs costs, ForgiveFlags forgive)
{
    Bench *bench = g_new0(Bench, 1);
    bench->options = (MatchOptions){costs, forgive, "en"};
    bench->vocabulary = vocabulary_new();
    bench->facts = word_facts_new("en", bench->vocabulary, NULL);
    bench->matcher = matcher_new(&bench->options, bench->vocabulary, NULL);
    bench->random = g_rand_new_with_seed(1 + costs + 2 * forgive);
    return bench;
}

void bench_free(Bench *bench)
{
    matcher_free(bench->matcher);
    word_facts_free(bench->facts);
    vocabulary_free(bench->vocabulary);
    g_rand_free(bench->random);
    wording_clear(&bench->ref);
    wording_clear(&bench->hyp);
    array_free(&bench->turns);
    array_free(&bench->hyp_turns);
    array_free(&bench->pairs);
    g_free(bench);
}

guint32 bench_random(Bench *bench, guint32 end)
{
    return g_rand_int_range(bench->random, 0, (gint32)end);
}

WordId bench_random_word(Bench *bench, guint32 variety)
{
    static const char *const common[] = {"the", "uh", "then", "th-", "um", "cat", "-at", "a"};
    guint32 number = bench_random(bench, variety);
    char text[16];
    if (number < G_N_ELEMENTS(common))
        g_strlcpy(text, common[number], sizeof text);
    else
        g_snprintf(text, sizeof text, "w%u", number);
    return vocabulary_intern(bench->vocabulary, text, strlen(text));
}

void add_word(Wording *wording, WordId word, guint8 flags)
{
    array_push(&wording->words, word);
    array_push(&wording->origins, (Origin){.flags = flags, .written = word});
    wording->has_brackets |= word_is_bracket(word);
}

void bench_add_text(Bench *bench, Wording *wording, const char *text)
{
    static const char brackets[] = "{/}";
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        const char *bracket = strchr(brackets, **word);
        gboolean optional = **word == '(';
        const char *star = strchr(*word, '*');
        WordId id = bracket ? WORD_OPEN - (bracket - brackets)
                            : vocabulary_intern(bench->vocabulary, *word + optional,
                                                strcspn(*word + optional, ")*"));
        for (long count = star ? strtol(star + 1, NULL, 10) : 1; count > 0; count--)
            add_word(wording, id, optional ? ORIGIN_OPTIONAL : 0);
    }
}

void bench_set_texts(Bench *bench, const char *ref, const char *hyp)
{
    wording_reset(&bench->ref);
    wording_reset(&bench->hyp);
    bench->turns.count = bench->hyp_turns.count = 0;
    bench_add_text(bench, &bench->ref, ref);
    bench_add_text(bench, &bench->hyp, hyp);
}

void bench_set_random(Bench *bench, guint32 length, guint32 variety, guint32 percent)
{
    bench_set_texts(bench, "", "");
    while (bench->ref.words.count < length) {
        guint32 error = bench_random(bench, 100) < percent ? 1 + bench_random(bench, 3) : 0;
        guint32 run =
            error && !bench_random(bench, 150) ? 1 + bench_random(bench, length / 3 + 1) : 1;
        for (; run > 0 && bench->ref.words.count < length; run--) {
            WordId word = bench_random_word(bench, variety);
            if (error != 1)
                add_word(&bench->ref, word, bench_random(bench, 10) ? 0 : ORIGIN_OPTIONAL);
            if (error != 2)
                add_word(&bench->hyp, error ? bench_random_word(bench, variety) : word, 0);
        }
    }
}

Sequence wording_sequence(const Wording *wording)
{
    return (Sequence){wording->words.items, wording->words.count};
}

void bench_align(Bench *bench, gboolean counts_only)
{
    MatchInput input = {&bench->ref,
                        &bench->hyp,
                        {{bench->turns.items, bench->turns.count},
                         {bench->hyp_turns.items, bench->hyp_turns.count}},
                        counts_only};
    g_assert_true(matcher_align(bench->matcher, &input, &bench->pairs, NULL));
    matcher_finish(bench->matcher, &input, &bench->pairs);
}

static const char *text_at(const Bench *bench, const Wording *wording, guint32 place)
{
    return place == NO_PLACE ? "" : vocabulary_text(bench->vocabulary, wording->words.items[place]);
}

void bench_expect(Bench *bench, const char *expected)
{
    bench_align(bench, FALSE);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (gsize i = 0; i < bench->pairs.count; i++) {
        Pair pair = bench->pairs.items[i];
        const char *ref = text_at(bench, &bench->ref, pair.ref);
        const char *hyp = text_at(bench, &bench->hyp, pair.hyp);
        g_string_append(shown, i ? " " : "");
        if (pair.rule || pair.op == 'S')
            g_string_append_printf(shown, "%s%c%s", ref, pair.rule ? '=' : '>', hyp);
        else if (pair.op == 'C')
            g_string_append(shown, ref);
        else
            g_string_append_printf(shown, "%c%s%s", pair.op == 'D' ? '-' : '+', ref, hyp);
    }
    g_assert_cmpstr(shown->str, ==, expected);
}

static gboolean may_omit(Bench *bench, const Wording *wording, guint32 place)
{
    ForgiveFlags forgive = bench->options.forgive;
    return (forgive & FORGIVE_OPTIONAL && wording->origins.items[place].flags & ORIGIN_OPTIONAL) ||
           (forgive & FORGIVE_FILLERS && word_is_filler(bench->facts, wording->words.items[place]));
}

static gboolean may_complete(Bench *bench, const Wording *wording, guint32 place)
{
    Cuts cuts = word_cuts(bench->facts, wording->words.items[place]);
    gboolean hidden = bench->options.costs == COSTS_NIST && may_omit(bench, wording, place);
    return bench->options.forgive & FORGIVE_FRAGMENTS && (hidden ? cuts & CUT_AT_END : cuts);
}

Rank bench_rank_step(Bench *bench, const Wording *ref, const Wording *hyp, guint32 r, guint32 h)
{
    gboolean nist = bench->options.costs == COSTS_NIST;
    if (r == NO_PLACE || h == NO_PLACE) {
        if (r == NO_PLACE ? may_omit(bench, hyp, h) : may_omit(bench, ref, r))
            return nist ? (Rank){.errors = 2} : (Rank){0, -(r != NO_PLACE), 1};
        return (Rank){.errors = nist ? 3 : 1};
    }
    WordId said = ref->words.items[r];
    WordId heard = hyp->words.items[h];
    WordJudge judge = word_facts_judge(bench->facts);
    if (said == heard || ((may_complete(bench, ref, r) || may_complete(bench, hyp, h)) &&
                          judge.completes(judge.context, said, heard)))
        return nist ? (Rank){0} : (Rank){0, -1, said != heard};
    return nist ? (Rank){.errors = 4} : (Rank){1, 0, judge.unlikeness(judge.context, said, heard)};
}

Rank bench_rank_pairs(Bench *bench)
{
    Rank total = {0};
    for (gsize i = 0; i < bench->pairs.count; i++) {
        Pair pair = bench->pairs.items[i];
        Rank rank = bench_rank_step(bench, &bench->ref, &bench->hyp, pair.ref, pair.hyp);
        gboolean wrong = rank.errors >= (bench->options.costs == COSTS_NIST ? 3 : 1);
        int error = pair.ref == NO_PLACE ? 'I' : pair.hyp == NO_PLACE ? 'D' : 'S';
        g_assert_cmpint(pair.op, ==, wrong ? error : 'C');
        total = rank_add(total, rank);
    }
    return total;
}

void bench_assert_complete(const Bench *bench)
{
    guint32 ref = 0;
    guint32 hyp = 0;
    for (gsize i = 0; i < bench->pairs.count; i++) {
        Pair pair = bench->pairs.items[i];
        g_assert_true(pair.ref == NO_PLACE || pair.ref == ref++);
        g_assert_true(pair.hyp == NO_PLACE || pair.hyp == hyp++);
    }
    g_assert_cmpuint(ref, ==, bench->ref.words.count);
    g_assert_cmpuint(hyp, ==, bench->hyp.words.count);
}

Rank *oracle_matrix(Bench *bench, const Wording *ref, const Wording *hyp)
{
    gsize width = hyp->words.count + 1;
    Rank *cells = g_new0(Rank, (ref->words.count + 1) * width);
    for (gsize cell = 1; cell < (ref->words.count + 1) * width; cell++) {
        guint32 row = cell / width;
        guint32 column = cell % width;
        cells[cell].errors = G_MAXINT32;
        for (guint move = 1; move <= 3; move++) {
            guint down = move & 1;
            guint across = move >> 1;
            if (row < down || column < across)
                continue;
            Rank rank = rank_add(cells[cell - down * width - across],
                                 bench_rank_step(bench, ref, hyp, down ? row - 1 : NO_PLACE,
                                                 across ? column - 1 : NO_PLACE));
            if (rank_compare(rank, cells[cell]) < 0)
                cells[cell] = rank;
        }
    }
    return cells;
}

Rank oracle_rank(Bench *bench, const Wording *ref, const Wording *hyp)
{
    g_autofree Rank *cells = oracle_matrix(bench, ref, hyp);
    return cells[(ref->words.count + 1) * (hyp->words.count + 1) - 1];
}
