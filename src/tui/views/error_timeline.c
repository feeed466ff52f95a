#include "tui/views/error_timeline.h"

static guint64 total_words(const Strip *strip)
{
    return strip->words_before[strip->end - strip->first];
}

static void count_result(Strip *strip, const Result *result)
{
    guint32 words = strip->corpus->utterances.items[result->utterance].token_count;
    guint32 last_word = words ? words - 1 : 0;
    for (guint32 pair = 0, word = 0; pair < counts_pairs(result->counts); pair++) {
        char operation = result->alignment->ops[pair];
        guint bin = strip_find_bin(strip, result->utterance, MIN(word, last_word));
        strip->bins[bin].words += operation != 'I';
        strip->bins[bin].errors += operation != 'C';
        word += operation != 'I';
    }
}

static void count_system(Strip *strip, const System *system)
{
    const Result *result = NULL;
    for (guint32 utterance = strip->first; utterance < strip->end && !result; utterance++)
        result = system_find_result(system, utterance);
    if (!result)
        return;
    const Result *end = system->results.items + system->results.count;
    for (; result < end && result->utterance < strip->end; result++)
        count_result(strip, result);
}

Strip *strip_new(const Corpus *corpus, const System *system, guint32 utterance, guint most_bins)
{
    const Utterance *all = corpus->utterances.items;
    guint32 first = utterance, end = utterance;
    while (first > 0 && all[first - 1].recording == all[utterance].recording)
        first--;
    while (end < corpus->utterances.count && all[end].recording == all[utterance].recording)
        end++;
    guint64 *words_before = g_new0(guint64, end - first + 1);
    for (guint32 i = 0; i < end - first; i++)
        words_before[i + 1] = words_before[i] + all[first + i].token_count;

    guint bin_count = MAX(MIN(most_bins, words_before[end - first]), 1);
    Strip *strip = g_malloc0(sizeof *strip + bin_count * sizeof *strip->bins);
    *strip = (Strip){corpus, first, end, words_before, bin_count};
    count_system(strip, system);
    return strip;
}

void strip_free(Strip *strip)
{
    g_free(strip->words_before);
    g_free(strip);
}

guint strip_find_bin(const Strip *strip, guint32 utterance, guint32 word)
{
    guint64 position = strip->words_before[utterance - strip->first] + word;
    return position < total_words(strip) ? position * strip->bin_count / total_words(strip)
                                         : strip->bin_count - 1;
}

void strip_locate_bin(const Strip *strip, guint bin, guint32 *utterance, guint32 *word)
{
    guint64 position = (bin * total_words(strip) + strip->bin_count - 1) / strip->bin_count;
    guint32 index = 0;
    while (strip->first + index + 1 < strip->end && strip->words_before[index + 1] <= position)
        index++;
    *utterance = strip->first + index;
    *word = position - strip->words_before[index];
}
