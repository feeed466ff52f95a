/* Gives words their POS tag, category and phenomenon, in context. */
#pragma once

#include "base/error.h"
#include "lang/responses.h"

/* A pack's tagger and word lists. Read-only, so threads share it. */
typedef struct Grammar Grammar;

/* Whether `lang`, which may be NULL, has a pack with a tagger. */
gboolean grammar_exists(const char *lang);
Grammar *grammar_load(const char *lang, GError **error);
/* With the tagger at `model_path` in place of the pack's own. `lang` may be NULL. */
Grammar *grammar_load_with(const char *lang, const char *model_path, GError **error);
/* A short checksum of the tagger and the lists, to tell whether two runs label alike. */
const char *grammar_version(const Grammar *grammar);
void grammar_free(Grammar *grammar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grammar, grammar_free)

/* One thread's labeller. Its arguments must outlive it; `vocabulary` may go on growing. */
typedef struct Labeller Labeller;

Labeller *labeller_new(const Grammar *grammar, const Vocabulary *vocabulary);
void labeller_free(Labeller *labeller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Labeller, labeller_free)

/* Labels those tokens of one sentence that have POS_NONE; the others serve as context. The words
 * may come from any profile: capitals and punctuation on them make no difference. */
void labeller_label(Labeller *labeller, Token *tokens, gsize count);
/* The same for one sentence of a conversation. Only the caller can tell whether it is an answer. */
SentenceRole labeller_label_sentence(Labeller *labeller, Token *tokens, gsize count,
                                     SentenceSetting setting);
/* The words that it labelled last. */
const TaggerPhrase *labeller_phrase(const Labeller *labeller);
