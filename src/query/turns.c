#include "query/turns.h"

guint32 utterance_beside(const Corpus *corpus, guint32 index, int step)
{
    const Utterance *all = corpus->utterances.items;
    for (guint32 other = index + step;
         other < corpus->utterances.count && all[other].recording == all[index].recording;
         other += step)
        if (all[other].token_count)
            return other;
    return NO_UTTERANCE;
}

guint32 utterance_in_turn(const Dataset *dataset, const Corpus *corpus, guint32 index, int step)
{
    WordId speaker = corpus->utterances.items[index].speaker;
    if (!vocabulary_length(dataset->names, speaker))
        return NO_UTTERANCE;
    guint32 other = utterance_beside(corpus, index, step);
    return other != NO_UTTERANCE && corpus->utterances.items[other].speaker == speaker
               ? other
               : NO_UTTERANCE;
}
