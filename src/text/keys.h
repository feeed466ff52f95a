/* The letters by which two spellings of the same speech are recognised. */
#pragma once

#include "text/speller.h"

/* A key has no hyphens, stars or outer apostrophes, and the language's [letters] are replaced.
 * Single spaces part its words. It is never empty. */
typedef struct {
    const char *key;
    guint64 initial; /* its key_initial() */
    /* NULL for a word without digits. Two numbers share no reading unless the figures of one begin
     * with those of the other. */
    const char *figures;
    /* Only from keys_find_readings(), as reading a number in every way takes time. */
    const char *const *readings; /* the keys of speller_readings(), ending in NULL */
    guint64 reading_initials;
} WordKeys;

/* One bit, the same for keys with the same first byte. */
static inline guint64 key_initial(const char *key)
{
    return (guint64)1 << ((guchar)*key % 64);
}

typedef struct KeyTable KeyTable;

/* `speller` must outlive it. */
KeyTable *key_table_new(Speller *speller);
void key_table_free(KeyTable *table);

/* Each result is valid until the next call; its strings last as long as the table. */
const WordKeys *keys_find(KeyTable *table, WordId word);
const WordKeys *keys_find_readings(KeyTable *table, WordId written);
