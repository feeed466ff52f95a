/* Who spoke. A speaker's name stands for one person within a corpus, unless it is a label that
 * starts afresh in each recording (base/speaker_labels.h). */
#pragma once

#include "base/pair_map.h"
#include "query/spot.h"

/* A zeroed one is ready, and serves one dataset and one thread. */
typedef struct {
    ARRAY_OF(guint8) judged;   /* by corpus */
    PairMap speakers;          /* a corpus and a name */
    ARRAY_OF(guint8) is_local; /* by those */
    PairMap people;            /* one of those, and the recording if that matters */
} People;

void people_clear(People *people);

/* Whether the utterance's speaker has a label that starts afresh. */
gboolean people_is_local(People *people, const Dataset *dataset, const Corpus *corpus,
                         const Utterance *utterance);
/* A number that two utterances share only if one person spoke both, or nobody is named. */
guint32 people_find(People *people, const Dataset *dataset, const Corpus *corpus,
                    const Utterance *utterance);
/* Replaces `out` with RECORDING/LABEL, the name of a person whose label starts afresh. */
const char *spell_local_person(GString *out, const Dataset *dataset, const Utterance *utterance);
