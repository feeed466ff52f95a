/* Where a system's errors lie along a recording. */
#pragma once

#include "corpus/dataset.h"

typedef struct {
    guint32 words; /* of the reference */
    guint32 errors;
} TimelineBin;

/* The bins share the recording's reference words evenly. */
typedef struct {
    const Corpus *corpus;
    guint32 first; /* the recording's utterances */
    guint32 end;
    guint64 *words_before; /* by utterance from `first`, and then the total */
    guint bin_count;
    TimelineBin bins[];
} ErrorTimeline;

/* For the recording of `utterance`, in at most `most_bins` bins and at least one. */
ErrorTimeline *error_timeline_new(const Corpus *corpus, const System *system, guint32 utterance,
                                  guint most_bins);
void error_timeline_free(ErrorTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ErrorTimeline, error_timeline_free)

/* The bin of a reference word in an utterance of the recording. */
guint error_timeline_find_bin(const ErrorTimeline *timeline, guint32 utterance, guint32 word);
/* The first reference word of a bin. */
void error_timeline_locate_bin(const ErrorTimeline *timeline, guint bin, guint32 *utterance,
                               guint32 *word);
