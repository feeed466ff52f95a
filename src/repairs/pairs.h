/* Which utterances repeat which: as a user lists them, or as their words show. */
#pragma once

#include "base/error.h"
#include "corpus/dataset.h"

#define NO_INDEX G_MAXUINT32

typedef struct {
    guint32 first;     /* an index into the corpus's utterances */
    guint32 corrected; /* the repetition's word that the user's list names, or NO_INDEX */
} RepairPair;

typedef struct RepairList RepairList;

/* Reads a table of pairs (see docs/repairs.md), adding to `notes` what it leaves out. */
RepairList *repair_list_read(const char *path, const Dataset *dataset, GPtrArray *notes,
                             GError **error);
void repair_list_free(RepairList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RepairList, repair_list_free)

/* The RepairPairs in which the utterance is the repetition, or NULL. */
const GArray *repair_list_find(const RepairList *list, const Utterance *repetition);

/* The utterance that the same speaker said shortly before in nearly the same words, or NO_INDEX. */
guint32 find_repeated_utterance(const Corpus *corpus, guint32 repetition);
