/* A pack's rules for words whose labels depend on their place, and for the forms of questions.
 * docs/languages.md describes their notation. */
#pragma once

#include "lang/phrase.h"

typedef struct Cues Cues;

/* Adds the words that the rules name to `lists`, and the rules to its checksum. */
Cues *cues_load(const char *lang, const char *file_name, WordLists *lists, GError **error);
/* The same for the entries of such a file, which it may change. */
Cues *cues_parse(GStrv lines, WordLists *lists, GError **error);
void cues_free(Cues *cues);

/* Gives each word of a tagged phrase the labels of the first rule that fits it. Words that came
 * with labels stay as they are. */
void cues_apply(const Cues *cues, TaggerPhrase *phrase);

/* What the results `hint` and `question` say of a sentence, weakest first. */
typedef enum { ASKS_NOT, ASKS_PERHAPS, ASKS_SURELY } Asking;

/* The strongest result among the first rules that fit the words from index `first` on. */
Asking cues_find_question(const Cues *cues, const TaggerPhrase *phrase, gsize first);
