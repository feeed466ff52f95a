/* Compares one system's output for one recording with the reference speaker by speaker, as cpWER
 * and tcpWER do. It reads only what is stored, so it serves scoring and the tables alike. */
#pragma once

#include "align/edit.h"
#include "align/speakers.h"
#include "align/timed.h"
#include "corpus/dataset.h"

/* Divides a segment's time among its words by their numbers of characters. Set the first two. */
typedef struct {
    WordInterval span;
    guint32 characters;
    guint32 passed;
} WordClock;

/* The time of the next word: `stated` if it has a start, else the word's share of the segment. */
WordInterval word_clock_next(WordClock *clock, guint32 characters, WordTime stated);
guint32 word_count_characters(const Vocabulary *words, WordId word);

/* Where a word of either side stands in the ordinary alignment. */
typedef struct {
    const Result *result;
    guint32 pair;
    guint32 ref_index; /* the words of each side before the pair */
    guint32 hyp_index;
} AttributedWord;

/* Set `edit.id_count` and `edit.trellis.judge`, and leave the rest zeroed. */
typedef struct {
    EditAligner edit;
    const Utterance *utterances;
    /* Each side's words in the order of its own file. A word that is forgiven for being left out
     * is on neither. */
    ARRAY_OF(AttributedWord) words[SIDES];
    SpeakerTexts texts[SIDES];
    ARRAY_OF(WordInterval) spans[SIDES]; /* in step with the texts' words */
    TimedAligner timed;
    Steps path;
} Attribution;

/* The end of the results from `first` on that belong to one recording. */
gsize attribution_find_recording_end(const Utterance *utterances, const System *system,
                                     gsize first);
/* Takes the results of one recording, of a system whose alignments have speakers. */
void attribution_load(Attribution *attribution, const Utterance *utterances, const Result *results,
                      gsize count);
void attribution_clear(Attribution *attribution);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attribution, attribution_clear)

/* For each recording, finds the assignment of speakers with the fewest errors, and writes it into
 * the system's alignments, which must be the caller's to change. Of equally good assignments it
 * takes that under which the fewest words of the ordinary alignment have the wrong speaker. */
void attribution_assign(const Utterance *utterances, System *system, const Vocabulary *words);

/* Appends cpWER's errors under the stored assignment, as indexes into `words`. */
void attribution_align(Attribution *attribution, Steps *errors);
/* Their number alone, which takes less time. */
guint64 attribution_count(Attribution *attribution);

typedef enum { TIMING_DONE, TIMING_MISSING, TIMING_TOO_WIDE } TimingOutcome;

/* Counts tcpWER's errors under its own best assignment, and appends them too unless `errors` is
 * NULL. It does neither where a word has no time, or where the collar lets so many words pair that
 * the alignment would not fit in memory. */
TimingOutcome attribution_align_in_time(Attribution *attribution, const Vocabulary *words,
                                        double collar, guint64 *count, Steps *errors);
