/* Finds the runs of errors in which one word stands against several. */
#pragma once

#include "analyses/building/groups.h"

/* One word against several. */
typedef struct {
    WordId word;
    WordId phrase;     /* in the finder's `phrases` */
    WordId first_word; /* of the phrase */
    guint32 side;      /* of the phrase */
    guint32 group;
    guint32 count;
    guint32 plain; /* occurrences without conversational or repeated words */
    guint32 use;   /* of the single word, or NO_ID */
} Uneven;

/* It has a filter and groups of its own, to run beside the counting of words. Both meet the groups
 * in the same order, and so number them alike. */
typedef struct {
    TableRequest request;
    Groups *groups;
    Vocabulary *phrases;
    ARRAY_OF(Uneven) found;
} PhraseFinder;

/* Fills the `found` of a PhraseFinder, by group; its form is a Chore's. */
void find_phrases(void *context);
