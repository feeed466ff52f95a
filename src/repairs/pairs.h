/* Which utterances repeat which, and the table in which a user lists them. */
#pragma once

#include "base/error.h"
#include "corpus/dataset.h"
#include "repairs/word_match.h"

#define NO_INDEX G_MAXUINT32

/* How a listener asked for a repetition. */
typedef enum {
    PROMPT_NONE,
    PROMPT_OPEN,         /* "Sorry?" */
    PROMPT_PARTIAL,      /* "With my what?" */
    PROMPT_WRONG_REPEAT, /* "Fifty?" for fifteen */
} PromptKind;

typedef struct {
    guint32 first;     /* an index into the corpus's utterances */
    guint32 corrected; /* the repetition's word that the user's list names, or NO_INDEX */
    PromptKind kind;
    const Utterance *prompt; /* or NULL */
    WordMatch trouble;       /* if `same`, the one word that the talk shows to be at issue */
} RepairPair;

typedef struct RepairList RepairList;

RepairList *repair_list_new(void);
void repair_list_add(RepairList *list, const Utterance *repetition, RepairPair pair);
/* Reads a table of pairs (see docs/repairs.md), adding to `notes` what it leaves out. */
RepairList *repair_list_read(const char *path, const Dataset *dataset, GPtrArray *notes,
                             GError **error);
void repair_list_free(RepairList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RepairList, repair_list_free)

/* The RepairPairs in which the utterance is the repetition, or NULL. */
const GArray *repair_list_find(const RepairList *list, const Utterance *repetition);
