/* The letters by which two spellings of the same speech are recognised. */
#pragma once

#include "text/speller.h"

/* A key has no hyphens and no outer apostrophes, and the language's [letters] are replaced. Single
 * spaces part its words. It is never empty. */
typedef struct {
    const char *key;
    const char *const *readings; /* keys, ending in NULL; NULL until keys_readings() is called */
    gboolean has_readings;
    char initial; /* the key's first byte */
} WordKeys;

typedef struct KeyTable KeyTable;

/* `speller` must outlive it. */
KeyTable *key_table_new(Speller *speller);
void key_table_free(KeyTable *table);

/* Valid until the next call; its strings last as long as the table. */
const WordKeys *keys_find(KeyTable *table, WordId word);
/* The keys of speller_readings(), ending in NULL, for a form that keys_find() has seen. They last
 * as long as the table. */
const char *const *keys_readings(KeyTable *table, WordId written);
