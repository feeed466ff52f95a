/* Finds and measures the utterances that a speaker said again. */
#pragma once

#include "repairs/cues.h"
#include "repairs/pairs.h"

#define REPAIRS_NEED (PART_COUNTS | PART_WORDS | PART_TEXT | PART_TIMES)

/* Paths; any may be NULL. */
typedef struct {
    const char *pairs;
    const char *word_measures;
    const char *audio;
} RepairSources;

/* An utterance and its repetition, as one system heard them. */
typedef struct {
    const Result *first;
    const Result *repetition;
    RepairPair pair;
    GArray *words; /* of RepeatedWord; fewer than two only in a pair with a prompt */
} Repair;

typedef struct RepairFinder RepairFinder;

RepairFinder *repair_finder_new(const Dataset *dataset, RepairSources sources, GError **error);
void repair_finder_free(RepairFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RepairFinder, repair_finder_free)

/* Appends the Repairs in which `result` is the repetition to an array from repairs_new(). A word is
 * `corrected` if the list names it, or else if the system misheard it the first time. */
void repair_finder_add(RepairFinder *finder, const Corpus *corpus, const System *system,
                       const Result *result, GArray *repairs);
GArray *repairs_new(void);

/* Translated sentences on what could not be measured so far. */
GStrv repair_finder_notes(const RepairFinder *finder);

/* What became of a reference word: 'S' or 'D'; else 'I' if an insertion stands beside it; else
 * 'C'. */
char reference_word_fate(const Result *result, guint32 index);
