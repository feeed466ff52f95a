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
        return (Sequence){texts->words.items, 0};
    const guint32 *start = &texts->starts.items[speaker];
    return (Sequence){texts->words.items + start[0], start[1] - start[0]};
}

/* The index in the whole text of one of a speaker's words. STEP_GAP stays as it is. */
static inline guint32 speaker_place(const SpeakerTexts *texts, guint32 speaker, guint32 word)
{
    return word == STEP_GAP ? STEP_GAP : texts->places.items[texts->starts.items[speaker] + word];
}

/* The errors that pairing two speakers saves over leaving both alone. */
typedef guint32 SpeakerScales(void *context, guint32 ref_speaker, guint32 hyp_speaker);

typedef struct {
    const SpeakerTexts *ref;
    const SpeakerTexts *hyp;
    guint32 id_count;     /* all word ids are below it */
    const guint32 *votes; /* or NULL; by pair, a row for each of `ref`, adding up to at most the
                           * words of `hyp`. Of equally good assignments, the most votes win. */
} SpeakerProblem;

/* These two give the reference's speaker, or UNASSIGNED, for each of the system's, so that errors
 * are fewest. The caller frees the array. */

/* By edit distance, as for cpWER. */
guint32 *speakers_assign(const SpeakerProblem *problem, CorridorFinder *finder);
/* By any alignment that saves no more than that does. Unless `saved` is NULL, the errors that the
 * assignment saves are added to it. */
guint32 *speakers_assign_by(const SpeakerProblem *problem, SpeakerScales *weigh, void *context,
                            guint64 *saved);
