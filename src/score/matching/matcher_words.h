/* What the matcher needs to know about words: how alike two are, and which may be forgiven. */
#pragma once

#include "align/scoring.h"
#include "base/error.h"
#include "corpus/token.h"

/* Where a fragment, such as "-ing" or "th-", has its hyphen. */
typedef enum { CUT_AT_START = 1 << 0, CUT_AT_END = 1 << 1 } Cuts;

typedef struct WordFacts WordFacts;

/* `lang` may be NULL or have no pack; then only fragments are conversational. `vocabulary` must
 * outlive the result. */
WordFacts *word_facts_new(const char *lang, const Vocabulary *vocabulary, GError **error);
void word_facts_free(WordFacts *facts);

/* Valid as long as `facts`. */
WordJudge word_facts_judge(WordFacts *facts);
gboolean word_is_filler(WordFacts *facts, WordId word);
Cuts word_cuts(WordFacts *facts, WordId word);
gboolean word_is_talk(WordFacts *facts, WordId word);
/* Whether the pack has these words as its full form, as "going to" for "gonna". */
gboolean word_is_reduction_of(WordFacts *facts, WordId word, const Token *tokens, gsize count);

/* The word's first letters, without case, accents and punctuation. They are valid until another
 * word is asked for. */
const guint16 *word_letters(WordFacts *facts, WordId word, guint *count);

enum { MOST_COMPARED_LETTERS = 64 };
/* The length of the longest common subsequence of two strings of such letters. */
guint count_shared_letters(WordFacts *facts, const guint16 *a, guint a_length, const guint16 *b,
                           guint b_length);
