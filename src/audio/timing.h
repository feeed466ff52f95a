/* When an utterance and each of its words were said, as far as any side tells. */
#pragma once

#include "audio/folder.h"
#include "corpus/dataset.h"

/* Seconds into the recording; NAN where nothing tells. */
typedef struct {
    double start;
    double end;
    double doubt; /* how many seconds it may be off; 0 unless it is estimated */
} SpokenSpan;

typedef struct {
    SpokenSpan whole;
    guint32 count;
    SpokenSpan words[]; /* one for each of the utterance's tokens */
} UtteranceTiming;

/* The utterance's own times, or else those of all words that any side has for it. */
SpokenSpan utterance_known_span(const Corpus *corpus, guint32 index);

/* A word has the reference's time, or else that of a system's word in its place. The words between
 * such ones share the time between them evenly. An utterance without any time lies between
 * its neighbours. Needs PART_WORDS and PART_TIMES. Freed with g_free(). */
UtteranceTiming *utterance_timing_new(const Corpus *corpus, guint32 index);

/* When a result's aligned pair was said, given how many words of each side come before it. Without
 * a time of its own, an insertion is an instant between two words. */
SpokenSpan utterance_timing_of_pair(const UtteranceTiming *timing, const Result *result, char op,
                                    guint32 ref_index, guint32 hyp_index);

/* The reference word that is being said at `time`, or G_MAXUINT32. */
guint32 utterance_timing_word_at(const UtteranceTiming *timing, double time);

/* What to play so that a result's pair is heard with a little context. Without such a pair, as for
 * G_MAXUINT32, it is the whole turn. */
SpokenSpan utterance_timing_to_hear(const UtteranceTiming *timing, const Result *result,
                                    guint32 pair);

/* A stretch of an utterance's recording. It refers to the dataset only for its texts. */
typedef struct {
    const char *folder; /* or NULL */
    AudioNames names;
    SpokenSpan span;
    gboolean is_alone; /* its recording has no other utterance */
} AudioExcerpt;

/* `folder` may be NULL for the corpus's own. */
AudioExcerpt audio_excerpt_of(const Dataset *dataset, const Corpus *corpus, guint32 index,
                              const char *folder, SpokenSpan span);
gboolean audio_excerpt_locate(const AudioExcerpt *excerpt, AudioFolders *folders,
                              AudioSource *source, GError **error);
/* Makes the decoder read it. Without times that is the whole file, if it holds nothing else. */
gboolean audio_excerpt_select(const AudioExcerpt *excerpt, AudioFolders *folders,
                              AudioDecoder *decoder, GError **error);
