/* A corpus's numbered texts while it is written: its words, or its attribute sets. */
#pragma once

#include "base/array.h"
#include "base/vocabulary.h"
#include "store/database.h"

typedef struct Dictionary Dictionary;

/* Reads the corpus's rows of `table`, which has the columns `id` and `text`. */
Dictionary *dictionary_open(const Database *database, const char *table, gint64 corpus,
                            GError **error);
void dictionary_free(Dictionary *dictionary);

/* The text's number, which is the next free one if it is new. */
guint32 dictionary_number(Dictionary *dictionary, const char *text, gsize length);
/* The text, or NULL if there is no such number. */
const char *dictionary_text(const Dictionary *dictionary, guint32 number);

/* Inserts the new texts with `sql`, in which ?1 is the id and ?2 the text. If there is a `rate`,
 * ?3 is what it gives for the text. */
typedef double TextRater(const void *rater, const char *text);
gboolean dictionary_save(Dictionary *dictionary, const char *sql, TextRater *rate,
                         const void *rater, GError **error);
