/* Decides which language a transcript is scored in. */
#pragma once

#include "corpus/row_language.h"
#include "read/comparison.h"

/* The language's code, or NULL. `asked` is the value of --lang, or NULL. A very short transcript is
 * judged together with `second`, which may be NULL. Unless "none" was asked for, `note` becomes a
 * sentence on how the language was chosen. The caller frees both. */
char *language_choose(const char *asked, const Transcript *transcript, const Transcript *second,
                      char **note);

/* The languages of a table whose rows state their own. A zeroed one is empty. */
typedef struct {
    GPtrArray *codes; /* distinct; NULL stands for an unknown language */
    guint16 *by_row;  /* for each segment of the reference, an index into `codes` */
    GStrv settings;   /* names and values, as utterance_language() needs them */
} RowLanguages;

/* As language_choose(), but heeds a column of languages unless `asked` names one. Where that gives
 * several, the result is MIXED_LANGUAGES and `rows` is filled. */
char *language_choose_by_rows(const char *asked, const Comparison *comparison, RowLanguages *rows,
                              char **note);
void row_languages_clear(RowLanguages *rows);
