/* Applies a user's equivalents to normalised words. */
#pragma once

#include "text/equivalents.h"
#include "text/normalizer.h"

enum { MAX_EQUIVALENT_WORDS = 64 };

/* One thread's compiled equivalents. */
typedef struct Rewriter Rewriter;

/* Turns the entries into words with `normalizer`, whose vocabulary must outlive the rewriter.
 * Fails, naming the line, on broken markup and past MAX_EQUIVALENT_WORDS. */
Rewriter *rewriter_new(const Equivalents *equivalents, Normalizer *normalizer,
                       Vocabulary *vocabulary, GError **error);
void rewriter_free(Rewriter *rewriter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rewriter, rewriter_free)

/* Appends the words of `from`, replacing at each place the longest spelling that fits. */
void rewriter_append(Rewriter *rewriter, const Wording *from, Wording *wording);
