/* A corpus's numbered texts while it is written: its words, or its attribute sets. */
#pragma once

#include "base/array.h"
#include "base/vocabulary.h"
#include "store/database.h"

typedef struct Dictionary Dictionary;

/* Reads the corpus's rows of `table`, which is that of words or of attribute sets. */
Dictionary *dictionary_open(const Database *database, StoredTable table, gint64 corpus,
                            GError **error);
void dictionary_free(Dictionary *dictionary);

/* The text's number, which is the next free one if it is new. */
guint32 dictionary_number(Dictionary *dictionary, const char *text, gsize length);
/* The text, or NULL if there is no such number. */
const char *dictionary_text(const Dictionary *dictionary, guint32 number);

/* Makes dictionary_save() write the stored texts again, for another model to rate. */
void dictionary_renew(Dictionary *dictionary);

/* Writes the new texts, with what `rate` gives for each, if there is one. */
typedef double TextRater(const void *rater, const char *text);
gboolean dictionary_save(Dictionary *dictionary, TextRater *rate, const void *rater,
                         GError **error);
