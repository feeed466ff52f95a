/* Writes the list of words by which language_identify() knows a language. */
#pragma once

#include "lang/train/treebank.h"
#include "lang/word_lists.h"

/* Lists the conversational words of `lists` and the words that are commonest across the files of
 * `treebank`. `file_ends` has, for each file, the index after its last token. */
gboolean common_words_write(const Treebank *treebank, const GArray *file_ends,
                            const Vocabulary *vocabulary, const WordLists *lists, const char *path,
                            GError **error);
