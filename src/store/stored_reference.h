/* The utterances that a corpus has already, so that more results can be matched to them. */
#pragma once

#include "corpus/batch.h"
#include "store/database.h"

#define NO_ATTRIBUTES G_MAXUINT32

typedef struct {
    guint32 number;
    guint32 attributes; /* the number of its set, or NO_ATTRIBUTES */
    guint32 token_count;
    guint64 fingerprint; /* of its speaker and text */
} StoredUtterance;

typedef struct StoredReference StoredReference;

StoredReference *stored_reference_load(const Database *database, gint64 corpus, GError **error);
void stored_reference_free(StoredReference *reference);
guint32 stored_reference_count(const StoredReference *reference);

/* Notes an utterance of the batch that was not there and has now been stored. */
void stored_reference_add(StoredReference *reference, const Batch *batch,
                          const Utterance *utterance, guint32 attributes);

/* The one with the same recording and id as this utterance of the batch, or NULL. */
StoredUtterance *stored_reference_find(StoredReference *reference, const Batch *batch,
                                       const Utterance *utterance);
/* Whether the two have the same speaker and text. */
gboolean stored_utterance_is(const StoredUtterance *stored, const Batch *batch,
                             const Utterance *utterance);
