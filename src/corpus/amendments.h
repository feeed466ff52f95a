/* Applies the analyst's corrections and labels to a reference utterance while it is scored.
 *
 * The text as written never changes, so the original is kept and every place keeps its name. A
 * correction changes only the words that were made of that text. */
#pragma once

#include "corpus/annotations.h"
#include "corpus/token.h"
#include "text/normalizer.h"

/* A correction's first word takes the place of the word that it replaces. Further words, and those
 * put before a word, are the parts of that position from this number on. */
enum { FIRST_ADDED_PART = 101 };

/* The amendments of one corpus, by utterance. Read-only, so threads share it. */
typedef struct Amendments Amendments;

/* NULL if there are none. `annotations`, which may be NULL, must outlive the result. */
Amendments *amendments_new(Annotations *annotations, const char *corpus);
void amendments_free(Amendments *amendments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Amendments, amendments_free)

/* One utterance's amendments, and the text that their places count in. */
typedef struct {
    const GPtrArray *annotations; /* or NULL */
    const char *text;             /* as it is stored */
    guint32 offset;               /* of that text, as the wording's origins count */
} AmendedText;

/* NULL if the utterance has none, or `amendments` is NULL. */
const GPtrArray *amendments_find(const Amendments *amendments, const char *recording,
                                 const char *utterance);

/* Puts the corrections into the wording that `normalizer` made of the text. One whose place is
 * gone is passed over. */
void amend_words(const AmendedText *amended, Normalizer *normalizer, Wording *wording);
/* Overrules the labels of `tokens`, which are the wording's words at `places`. */
void amend_labels(const AmendedText *amended, const Wording *wording, const Places *places,
                  Token *tokens);

/* Gives the token the labels in `text`, such as "answer" or "NOUN content". Fails, naming what
 * exists, for an unknown one. */
gboolean token_take_labels(Token *token, const char *text, GError **error);
