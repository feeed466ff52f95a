/* Features from a system's own output: what it writes only once is more often wrong. They need no
 * language pack, and follow the topic as no fixed model can. */
#include "estimate/work.h"

#include <math.h>

/* With fewer words than this, everything would be novel. */
enum { LEAST_WORDS = 2000, SLOTS_PER_WORD = 8, MOST_SLOT_BITS = 25 };
enum { EDGE = 1, SINGLE = 2, WHOLE = 3 }; /* stand where a hash does */

/* How many sightings of a word it takes to trust what follows it as much as word frequency. */
#define PRIOR_SIGHTINGS 20.0

/* Counts by hash alone: a rare collision only blurs a feature. */
typedef struct {
    guint32 *counts;
    guint bits;
    double words; /* with one edge for each utterance */
} Habits;

static guint32 *count_of(const Habits *habits, guint32 first, guint32 second)
{
    guint64 key = ((guint64)first << 32 | second) * 0x9E3779B97F4A7C15U;
    return &habits->counts[(key ^ key >> 29) * 0xBF58476D1CE4E5B9U >> (64 - habits->bits)];
}

static guint32 *count_of_whole(const Habits *habits, const Output *output)
{
    guint32 hash = 0;
    for (guint32 i = 0; i < output->count; i++)
        hash = hash * 1000003 + output->words[i];
    return count_of(habits, WHOLE, hash);
}

static void count_output(Habits *habits, const Output *output, int change)
{
    guint32 previous = EDGE;
    for (guint32 i = 0; i <= output->count; i++) {
        guint32 word = i < output->count ? output->words[i] : EDGE;
        *count_of(habits, SINGLE, word) += change;
        *count_of(habits, previous, word) += change;
        previous = word;
    }
    *count_of_whole(habits, output) += change;
}

/* The counts must not include this output. */
static void describe(const Habits *habits, const Output *output, float *features)
{
    guint32 previous = EDGE;
    double previous_count = *count_of(habits, SINGLE, EDGE);
    guint32 novel_words = 0;
    guint32 novel_pairs = 0;
    double total_gain = 0;

    for (guint32 i = 0; i <= output->count; i++) {
        guint32 word = i < output->count ? output->words[i] : EDGE;
        double count = *count_of(habits, SINGLE, word);
        double together = *count_of(habits, previous, word);
        /* How much likelier the word is after the previous one than anywhere. */
        float gain = (float)log2((together * habits->words / (count + 1) + PRIOR_SIGHTINGS) /
                                 (previous_count + PRIOR_SIGHTINGS));
        novel_words += count == 0;
        novel_pairs += together == 0;
        total_gain += gain;
        if (i == 0 || i == output->count)
            features[i == 0 ? FEATURE_OPENING_HABIT : FEATURE_CLOSING_HABIT] = gain;
        previous = word;
        previous_count = count;
    }
    features[FEATURE_NOVEL_WORDS] = (float)novel_words / (float)output->count;
    features[FEATURE_NOVEL_PAIRS] = (float)novel_pairs / (float)(output->count + 1);
    features[FEATURE_HABIT_GAIN] = (float)(total_gain / (output->count + 1));
    features[FEATURE_ECHOES] = (float)(*count_of_whole(habits, output) / habits->words);
}

void estimate_add_habits(const FeatureWork *work, guint system)
{
    const Output *outputs = work_output(work, system, 0);
    gsize words = 0;
    for (gsize i = 0; i < work->utterance_count; i++)
        words += outputs[i].count + (outputs[i].count > 0);
    if (words < LEAST_WORDS)
        return;

    guint bits = MIN(g_bit_storage(words * SLOTS_PER_WORD), MOST_SLOT_BITS);
    g_autofree guint32 *counts = g_new0(guint32, (gsize)1 << bits);
    Habits habits = {counts, bits, (double)words};
    for (gsize i = 0; i < work->utterance_count; i++)
        if (outputs[i].count > 0)
            count_output(&habits, &outputs[i], 1);

    for (gsize i = 0; i < work->utterance_count; i++) {
        if (outputs[i].count == 0 || words - outputs[i].count < LEAST_WORDS)
            continue;
        count_output(&habits, &outputs[i], -1);
        describe(&habits, &outputs[i], work_features(work, system, i));
        count_output(&habits, &outputs[i], 1);
    }
}
