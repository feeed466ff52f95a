/* A user's table of measures with a row per word, as Praat scripts write; see docs/repairs.md. */
#pragma once

#include "audio/prosody.h"
#include "base/error.h"
#include "corpus/dataset.h"

typedef struct WordMeasures WordMeasures;

/* Refers to `dataset`. Fails if no row is about any of its utterances. */
WordMeasures *word_measures_read(const char *path, const Dataset *dataset, GError **error);
void word_measures_free(WordMeasures *measures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WordMeasures, word_measures_free)

/* Overwrites what the table knows of `words`, which has an item for each of the tokens. FALSE if
 * it has no row for the utterance. */
gboolean word_measures_apply(const WordMeasures *measures, const Utterance *utterance,
                             const Token *tokens, guint32 count, Prosody *words);

/* The id of a word that a user wrote, with any capitals or punctuation around it; or NO_WORD. */
WordId find_written_word(const Dataset *dataset, const char *written);
