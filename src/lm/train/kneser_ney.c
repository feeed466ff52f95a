#include "lm/train/kneser_ney.h"

#include <math.h>
#include <stdlib.h>

#define NO_GRAM G_MAXUINT32

enum { DISCOUNT_COUNT = 3 };

/* Runs in step with a level's entries. */
typedef struct {
    guint32 count;  /* occurrences; below the top level, distinct words that come before */
    guint32 suffix; /* its last n - 1 words in the level below */
    gboolean opens; /* it begins with MARK_START, so no word comes before */
    double probability;
} GramCount;

typedef struct {
    const WordIds *text;
    guint32 *ending_at; /* for each position, the latest level's n-gram that ends there */
    NgramLevel levels[NGRAM_MAX_ORDER];
    ARRAY_OF(GramCount) tallies[NGRAM_MAX_ORDER];
} Estimation;

typedef struct {
    NgramEntry entry;
    guint32 position;
} Occurrence;

static void count_unigrams(Estimation *estimation, guint32 word_count)
{
    for (WordId word = 0; word < word_count; word++) {
        array_push(&estimation->levels[0], (NgramEntry){.word = word});
        array_push(&estimation->tallies[0], (GramCount){.opens = word == MARK_START});
    }
    for (gsize at = 0; at < estimation->text->count; at++) {
        WordId word = estimation->ending_at[at] = estimation->text->items[at];
        estimation->tallies[0].items[word].count += word != MARK_START;
    }
}

static void count_level(Estimation *estimation, guint n)
{
    const WordId *words = estimation->text->items;
    guint32 *ending_at = estimation->ending_at;
    g_autofree Occurrence *found = g_new(Occurrence, estimation->text->count);
    gsize count = 0;

    for (guint32 at = (guint32)estimation->text->count - 1; at > 0; at--) {
        if (words[at] == MARK_START || ending_at[at - 1] == NO_GRAM)
            ending_at[at] = NO_GRAM;
        else
            found[count++] = (Occurrence){{.context = ending_at[at - 1], .word = words[at]}, at};
    }
    ending_at[0] = NO_GRAM;
    qsort(found, count, sizeof *found, ngram_entry_compare);

    GramCount *below = estimation->tallies[n - 1].items;
    for (gsize i = 0; i < estimation->tallies[n - 1].count; i++)
        below[i].count = below[i].opens ? below[i].count : 0;
    for (gsize i = 0; i < count; i++) {
        guint32 *gram = &ending_at[found[i].position];
        if (i == 0 || ngram_entry_compare(&found[i - 1], &found[i]) != 0) {
            array_push(&estimation->levels[n], found[i].entry);
            array_push(&estimation->tallies[n],
                       (GramCount){.suffix = *gram, .opens = below[found[i].entry.context].opens});
            below[*gram].count++;
        }
        *gram = (guint32)estimation->levels[n].count - 1;
        estimation->tallies[n].items[*gram].count++;
    }
}

/* discounts[c] is taken from a count of c, or of more for the last. A text too small or too
 * regular to estimate them from gets half of each count. */
static void find_discounts(const GramCount *tallies, gsize count, double *discounts)
{
    double seen[DISCOUNT_COUNT + 2] = {0};
    for (gsize i = 0; i < count; i++)
        if (tallies[i].count < G_N_ELEMENTS(seen))
            seen[tallies[i].count]++;

    discounts[0] = 0;
    for (guint c = 1; c <= DISCOUNT_COUNT; c++) {
        double discount =
            seen[c] > 0 ? c - (c + 1) * seen[1] / (seen[1] + 2 * seen[2]) * seen[c + 1] / seen[c]
                        : 0;
        discounts[c] = discount > 0 && discount < c ? discount : c / 2.0;
    }
}

/* Shares out the probability of one context among entries `first` to `end`. */
static void smooth_context(Estimation *estimation, guint n, gsize first, gsize end,
                           const double *discounts, guint least)
{
    GramCount *tallies = estimation->tallies[n].items;
    NgramEntry *entries = estimation->levels[n].items;
    double total = 0;
    double kept = 0;
    for (gsize i = first; i < end; i++) {
        guint32 count = tallies[i].count;
        tallies[i].probability = count < least ? 0 : count - discounts[MIN(count, DISCOUNT_COUNT)];
        total += count;
        kept += tallies[i].probability;
    }
    double spare = 1 - kept / total;
    for (gsize i = first; i < end; i++) {
        double shorter = n > 0 ? estimation->tallies[n - 1].items[tallies[i].suffix].probability
                               : 1.0 / (double)(end - 1);
        tallies[i].probability = tallies[i].probability / total + spare * shorter;
        entries[i].cost = (float)-log2(tallies[i].probability);
    }
    if (n > 0)
        estimation->levels[n - 1].items[entries[first].context].backoff = (float)-log2(spare);
}

static void smooth_level(Estimation *estimation, guint n, guint least)
{
    NgramLevel *level = &estimation->levels[n];
    double discounts[DISCOUNT_COUNT + 1];
    find_discounts(estimation->tallies[n].items, level->count, discounts);

    for (gsize first = 0, end = 0; first < level->count; first = end) {
        while (end < level->count && level->items[end].context == level->items[first].context)
            end++;
        smooth_context(estimation, n, first, end, discounts, least);
    }
    gsize kept = 0;
    for (gsize i = 0; i < level->count; i++)
        if (estimation->tallies[n].items[i].count >= least)
            level->items[kept++] = level->items[i];
    level->count = kept;
}

Ngram *kneser_ney_estimate(const WordIds *text, guint32 word_count, const KneserNeyOptions *options)
{
    g_autofree guint32 *ending_at = g_new0(guint32, text->count);
    Estimation estimation = {.text = text, .ending_at = ending_at};

    g_assert(word_count > MARK_END && text->count > 0);
    count_unigrams(&estimation, word_count);
    for (guint n = 1; n < options->order; n++)
        count_level(&estimation, n);
    for (guint n = 0; n < options->order; n++)
        smooth_level(&estimation, n, n > 0 && n + 1 == options->order ? options->prune_below : 0);
    estimation.levels[0].items[MARK_START].cost = (float)(ARPA_NEVER * -BITS_PER_DECADE);

    Ngram *model = ngram_new(estimation.levels, options->order);
    for (guint n = 0; n < options->order; n++) {
        array_free(&estimation.levels[n]);
        array_free(&estimation.tallies[n]);
    }
    return model;
}
