/* The phrases by which a language asks for a repetition, from its pack's prompts.txt, and the
 * formulas of its formulas.txt. docs/repairs.md describes both files. */
#pragma once

#include "base/error.h"
#include "corpus/dataset.h"

typedef enum {
    PHRASE_OPEN = 1 << 0,    /* asks by itself: "sorry" */
    PHRASE_ASKED = 1 << 1,   /* likewise, but only with a question mark: "hm" */
    PHRASE_REQUEST = 1 << 2, /* asks among other words too: "say that again" */
    PHRASE_ECHO = 1 << 3,    /* stands for what was not heard: "with my what" */
    PHRASE_DENIAL = 1 << 4,  /* begins a correction: "no" */
    PHRASE_ASSENT = 1 << 5,  /* confirms a repeat: "yes" */
    PHRASE_FORMULA = 1 << 6, /* is often said twice without being a repair: "I don't know" */
} PhraseKind;

typedef struct TalkPhrases TalkPhrases;

/* A language without these files has no phrases. Refers to `words`. */
TalkPhrases *talk_phrases_load(const char *lang, const Vocabulary *words, GError **error);
void talk_phrases_free(TalkPhrases *phrases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TalkPhrases, talk_phrases_free)

gboolean talk_phrases_have_prompts(const TalkPhrases *phrases);

/* For each of the utterance's words, the PhraseKinds of the phrases that it is part of. Spaces do
 * not count, so a phrase matches however Mandarin or a French elision was split. The caller frees
 * the array. */
guint8 *talk_phrases_mark(TalkPhrases *phrases, const Utterance *utterance);
