/* Each speaker's words joined into one text, as cpWER compares them. */
#pragma once

#include "align/assignment.h"
#include "align/corridor.h"

/* With more speakers on one side of a recording, the labels are not those of people. */
enum { MAX_SPEAKERS = 1000 };

/* Speakers are numbered from 0 in the order of their first words. A zeroed one is empty. */
typedef struct {
    ARRAY_OF(guint32) names;   /* by speaker: the caller's number for them */
    ARRAY_OF(guint32) starts;  /* by speaker, and one more: where their `words` begin */
    ARRAY_OF(WordId) words;    /* one speaker after another */
    ARRAY_OF(guint32) places;  /* in step with `words`: each one's index in the whole text */
    ARRAY_OF(guint32) of_word; /* by index in the whole text: the speaker */
} SpeakerTexts;

/* Replaces the content. `names` tells who said each word of `text`. */
void speaker_texts_set(SpeakerTexts *texts, Sequence text, const guint32 *names);
void speaker_texts_clear(SpeakerTexts *texts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpeakerTexts, speaker_texts_clear)

/* The words of UNASSIGNED are none. */
static inline Sequence speaker_text(const SpeakerTexts *texts, guint32 speaker)
{
    if (speaker == UNASSIGNED)
        return (Sequence){0};
    const guint32 *start = &texts->starts.items[speaker];
    return (Sequence){texts->words.items + start[0], start[1] - start[0]};
}

/* The index in the whole text of one of a speaker's words. STEP_GAP stays as it is. */
static inline guint32 speaker_place(const SpeakerTexts *texts, guint32 speaker, guint32 word)
{
    return word == STEP_GAP ? STEP_GAP : texts->places.items[texts->starts.items[speaker] + word];
}

/* The gains for assignment_find(), with a row for each speaker of `ref`: the errors that pairing
 * two speakers saves over leaving both alone. The caller frees the array. */
gint64 *speakers_weigh(const SpeakerTexts *ref, const SpeakerTexts *hyp, CorridorFinder *finder,
                       guint32 id_count);
