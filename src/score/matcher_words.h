/* What the matcher needs to know about words: how alike two are, and which may be forgiven. */
#pragma once

#include "align/scoring.h"
#include "base/error.h"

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
