/* Applies the analyst's corrections and labels to a reference utterance while it is scored.
 *
 * The text as written never changes, so the original is kept and every place keeps its name. A
 * correction changes only the words that were made of that text. */
#pragma once

#include "corpus/annotations.h"
#include "corpus/dataset.h"
#include "text/normalizer.h"

/* One word of a correction takes the place of the word that it replaces: the same word if it has
 * that, else its first. The others, and those put before a word, are the parts of that position
 * from this number on. */
enum { FIRST_ADDED_PART = 101 };

/* What a correction at the place rests on: the `text` as written there and just after, and the
 * options that decide how it is cut into words. The caller frees it. */
char *correction_context(const PlaceName *name, const char *text, Attributes settings);
/* Whether the annotation has a correction, and that still has the context that it was made in. If
 * not, the reference may have been mended at its source, and must not be corrected twice. */
gboolean correction_applies(const Annotation *annotation, const char *text, Attributes settings);

/* The amendments of one corpus, by utterance. Read-only, so threads share it. */
typedef struct Amendments Amendments;

/* NULL if there are none. `annotations` may be NULL. Both must outlive the result. */
Amendments *amendments_new(Annotations *annotations, const Corpus *corpus);
void amendments_free(Amendments *amendments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Amendments, amendments_free)

/* One utterance's amendments, and the text that their places count in. */
typedef struct {
    const GPtrArray *annotations; /* or NULL */
    Attributes settings;          /* of its corpus */
    const char *text;             /* as it is stored */
    guint32 offset;               /* of that text, as the wording's origins count */
} AmendedText;

/* Leaves the text to the caller. `amendments` may be NULL. */
AmendedText amendments_find(const Amendments *amendments, const char *recording,
                            const char *utterance);

/* The part after `part` at a position. One that a correction took out keeps its number. */
guint32 amended_next_part(const AmendedText *amended, guint32 position, guint32 part);

/* Puts the corrections into the wording that `normalizer` made of the text. One whose place is
 * gone is passed over. */
void amend_words(const AmendedText *amended, Normalizer *normalizer, Wording *wording);
/* Overrules the labels of `tokens`, which are the wording's words at `places`. */
void amend_labels(const AmendedText *amended, const Wording *wording, const Places *places,
                  Token *tokens);

/* Gives the token the labels in `text`, such as "answer" or "NOUN content". Fails, naming what
 * exists, for an unknown one. */
gboolean token_take_labels(Token *token, const char *text, GError **error);
