/* Reads CoNLL-U treebanks as tagged transcripts. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "corpus/token.h"

/* A zeroed one is empty. */
typedef struct {
    ARRAY_OF(Token) tokens; /* only `word` and `pos` are set; POS_NONE where the file has no tag */
    ARRAY_OF(gsize) ends;   /* for each sentence, the index after its last token */
    /* While set, only sentences with elisions are read, with a space after each: "l' homme". */
    gboolean splits_elisions;
} Treebank;

/* Whether the name ends in .conllu or .conllu.gz. */
gboolean treebank_has_name(const char *path);

/* Appends a file's sentences, none of them empty, in the words that profile `basic` gives for
 * `lang`, which may be NULL. A contraction is one word with the tag of its first part; the pieces
 * of a token that the profile splits, such as Han characters, all have its tag. */
gboolean treebank_read(Treebank *treebank, const char *path, const char *lang,
                       Vocabulary *vocabulary, GError **error);
void treebank_clear(Treebank *treebank);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Treebank, treebank_clear)

/* The tokens of sentence `index`, and their number in `*count`. */
static inline Token *treebank_sentence(const Treebank *treebank, gsize index, gsize *count)
{
    gsize start = index ? treebank->ends.items[index - 1] : 0;
    *count = treebank->ends.items[index] - start;
    return treebank->tokens.items + start;
}
