#include "tui/views/error_timeline.h"

static guint64 total_words(const ErrorTimeline *timeline)
{
    return timeline->words_before[timeline->end - timeline->first];
}

static void count_result(ErrorTimeline *timeline, const Result *result)
{
    guint32 words = timeline->corpus->utterances.items[result->utterance].token_count;
    guint32 last_word = words ? words - 1 : 0;
    for (guint32 pair = 0, word = 0; pair < counts_pairs(result->counts); pair++) {
        char operation = result->alignment->ops[pair];
        guint bin = error_timeline_find_bin(timeline, result->utterance, MIN(word, last_word));
        timeline->bins[bin].words += operation != 'I';
        timeline->bins[bin].errors += operation != 'C';
        word += operation != 'I';
    }
}

static void count_system(ErrorTimeline *timeline, const System *system)
{
    const Result *result = NULL;
    for (guint32 utterance = timeline->first; utterance < timeline->end && !result; utterance++)
        result = system_find_result(system, utterance);
    if (!result)
        return;
    const Result *end = system->results.items + system->results.count;
    for (; result < end && result->utterance < timeline->end; result++)
        count_result(timeline, result);
}

ErrorTimeline *error_timeline_new(const Corpus *corpus, const System *system, guint32 utterance,
                                  guint most_bins)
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
    ErrorTimeline *timeline = g_malloc0(sizeof *timeline + bin_count * sizeof *timeline->bins);
    *timeline = (ErrorTimeline){corpus, first, end, words_before, bin_count};
    count_system(timeline, system);
    return timeline;
}

void error_timeline_free(ErrorTimeline *timeline)
{
    g_free(timeline->words_before);
    g_free(timeline);
}

guint error_timeline_find_bin(const ErrorTimeline *timeline, guint32 utterance, guint32 word)
{
    guint64 position = timeline->words_before[utterance - timeline->first] + word;
    return position < total_words(timeline) ? position * timeline->bin_count / total_words(timeline)
                                            : timeline->bin_count - 1;
}

void error_timeline_locate_bin(const ErrorTimeline *timeline, guint bin, guint32 *utterance,
                               guint32 *word)
{
    guint64 position =
        (bin * total_words(timeline) + timeline->bin_count - 1) / timeline->bin_count;
    guint32 index = 0;
    while (timeline->first + index + 1 < timeline->end &&
           timeline->words_before[index + 1] <= position)
        index++;
    *utterance = timeline->first + index;
    *word = position - timeline->words_before[index];
}
