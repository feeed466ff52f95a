#include "align/speakers.h"

#include "base/pair_map.h"

#include <string.h>

static void number_speakers(SpeakerTexts *texts, const guint32 *names, guint32 count)
{
    g_auto(PairMap) numbers = {0};
    guint32 *of_word = array_extend(&texts->of_word, count);
    for (guint32 i = 0; i < count; i++) {
        gboolean goes_on = i > 0 && names[i] == names[i - 1];
        of_word[i] = goes_on ? of_word[i - 1] : pair_map_intern(&numbers, names[i], 0);
        if (of_word[i] == texts->names.count)
            array_push(&texts->names, names[i]);
    }
}

void speaker_texts_set(SpeakerTexts *texts, Sequence text, const guint32 *names)
{
    texts->names.count = texts->starts.count = texts->of_word.count = 0;
    texts->words.count = texts->places.count = 0;
    number_speakers(texts, names, text.count);

    /* A counting sort, in which each speaker's end moves down to become their start. */
    const guint32 *of_word = texts->of_word.items;
    guint32 *starts = array_extend(&texts->starts, texts->names.count + 1);
    memset(starts, 0, texts->starts.count * sizeof *starts);
    for (guint32 i = 0; i < text.count; i++)
        starts[of_word[i]]++;
    for (gsize speaker = 0; speaker < texts->names.count; speaker++)
        starts[speaker + 1] += starts[speaker];
    WordId *words = array_extend(&texts->words, text.count);
    guint32 *places = array_extend(&texts->places, text.count);
    for (guint32 i = text.count; i-- > 0;) {
        guint32 slot = --starts[of_word[i]];
        words[slot] = text.words[i];
        places[slot] = i;
    }
}

void speaker_texts_clear(SpeakerTexts *texts)
{
    array_free(&texts->names);
    array_free(&texts->starts);
    array_free(&texts->words);
    array_free(&texts->places);
    array_free(&texts->of_word);
}

gint64 *speakers_weigh(const SpeakerTexts *ref, const SpeakerTexts *hyp, CorridorFinder *finder,
                       guint32 id_count)
{
    gint64 *gains = g_new0(gint64, ref->names.count * hyp->names.count + 1);
    for (guint32 row = 0; row < ref->names.count; row++) {
        for (guint32 column = 0; column < hyp->names.count; column++) {
            Sequence said = speaker_text(ref, row);
            Sequence heard = speaker_text(hyp, column);
            gains[row * hyp->names.count + column] =
                said.count + heard.count - edit_distance(finder, said, heard, id_count);
        }
    }
    return gains;
}
