/* Sorts long lists by way of numbers that order as their items do. */
#pragma once

#include "base/vocabulary.h"

/* The key of an item that goes last in either direction. */
#define EMPTY_KEY G_MAXUINT64

/* Orders texts as people do: digits by their value, and letters of either case together. */
int compare_naturally(const char *a, const char *b);

guint64 number_key(double number);
/* Replaces keys that are ids in `texts` with the natural ranks of those texts. */
void rank_texts(const Vocabulary *texts, guint64 *keys, guint count);

/* Sorts `*rows` stably by their keys, and may move it. Frees `keys`. */
void sort_by_keys(guint **rows, guint64 *keys, guint count, gboolean descending);
/* Sorts `*numbers`, and may move it. */
void sort_numbers(guint64 **numbers, gsize count);
/* The numbers from 0 to below `count`. The caller frees them. */
guint *number_rows(guint count);

/* The natural order of a vocabulary. */
typedef struct {
    const Vocabulary *texts;
    guint32 *ranks; /* by id */
} TextRanks;

/* Fills the ranks of a TextRanks; its form is a Chore's. */
void text_ranks_find(void *text_ranks);
void text_ranks_clear(TextRanks *text_ranks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextRanks, text_ranks_clear)
