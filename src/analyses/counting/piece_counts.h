/* Counts the pieces that hold more than one pair, by their words on each side. */
#pragma once

#include "analyses/building/groups.h"

/* The arrays hold the reference's side, then the system's. */
typedef struct {
    WordId texts[2]; /* in the counter's `texts` */
    guint32 group;
    WordId first_words[2];
    guint32 lengths[2]; /* in words */
    guint32 count;
} PieceCount;

/* It has a filter and groups of its own, to run beside the counting of words. Both meet the groups
 * in the same order, and so number them alike. */
typedef struct {
    TableRequest request;
    Groups *groups;
    Vocabulary *texts;
    ARRAY_OF(PieceCount) found;
} PieceCounter;

/* Fills the `found` of a PieceCounter, by group; its form is a Chore's. */
void count_pieces(void *data);
