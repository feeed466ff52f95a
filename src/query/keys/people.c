#include "query/keys/people.h"

#include "base/speaker_labels.h"

static void judge_labels(People *people, const Dataset *dataset, guint32 index)
{
    const Corpus *corpus = &dataset->corpora.items[index];
    g_autoptr(LabelCensus) census = label_census_new(dataset->corpora.count > 1);
    const Utterance *all = corpus->utterances.items;
    for (gsize i = 0; i < corpus->utterances.count; i++) {
        if (i > 0 && all[i].speaker == all[i - 1].speaker &&
            all[i].recording == all[i - 1].recording)
            continue;
        label_census_add(census, all[i].recording, vocabulary_text(dataset->names, all[i].speaker));
        pair_map_intern(&people->speakers, index, all[i].speaker);
    }
    while (people->is_local.count < people->speakers.pairs.count) {
        WordId name = people->speakers.pairs.items[people->is_local.count].second;
        array_push(&people->is_local,
                   label_census_is_local(census, vocabulary_text(dataset->names, name)));
    }
}

static guint32 find_speaker(People *people, const Dataset *dataset, const Corpus *corpus,
                            const Utterance *utterance)
{
    guint32 index = corpus - dataset->corpora.items;
    guint8 *judged = array_reach(&people->judged, index);
    if (!*judged)
        judge_labels(people, dataset, index);
    *judged = TRUE;
    return pair_map_find(&people->speakers, index, utterance->speaker);
}

gboolean people_is_local(People *people, const Dataset *dataset, const Corpus *corpus,
                         const Utterance *utterance)
{
    guint32 speaker = find_speaker(people, dataset, corpus, utterance);
    return people->is_local.items[speaker];
}

guint32 people_find(People *people, const Dataset *dataset, const Corpus *corpus,
                    const Utterance *utterance)
{
    guint32 speaker = find_speaker(people, dataset, corpus, utterance);
    return pair_map_intern(&people->people, speaker,
                           people->is_local.items[speaker] ? utterance->recording : NO_WORD);
}

const char *spell_local_person(GString *out, const Dataset *dataset, const Utterance *utterance)
{
    g_string_assign(out, vocabulary_text(dataset->names, utterance->recording));
    g_string_append(out, PERSON_SEPARATOR);
    return g_string_append(out, vocabulary_text(dataset->names, utterance->speaker))->str;
}

void people_clear(People *people)
{
    array_free(&people->judged);
    pair_map_clear(&people->speakers);
    array_free(&people->is_local);
    pair_map_clear(&people->people);
}
